// Whole-file input and output.
#include "support/files.h"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <memory>
#include <random>
#include <system_error>

#include "support/diagnostics.h"

namespace elfc {
namespace {

namespace fs = std::filesystem;

constexpr size_t maxReadMegabytes = 64;

struct FileCloser {
    void operator()(std::FILE* file) const { std::fclose(file); }
};

// While it lives, a signal that would end the process waits, so that no temporary file is left behind.
#ifdef _WIN32
struct DeferredSignals {};
#else
class DeferredSignals {
public:
    DeferredSignals() {
        sigset_t deferred;
        sigemptyset(&deferred);
        for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ}) sigaddset(&deferred, signal);
        sigprocmask(SIG_BLOCK, &deferred, &before_);
    }
    DeferredSignals(const DeferredSignals&) = delete;
    DeferredSignals& operator=(const DeferredSignals&) = delete;
    ~DeferredSignals() { sigprocmask(SIG_SETMASK, &before_, nullptr); }

private:
    sigset_t before_{};
};
#endif

BuildError failure(const char* action, const fs::path& path, const std::string& reason) {
    return BuildError("cannot " + std::string(action) + " '" + path.string() + "': " + reason);
}

std::error_code writeBytes(const fs::path& path, const char* mode, std::string_view bytes) {
    std::FILE* file = std::fopen(path.string().c_str(), mode);
    if (!file) return {errno, std::generic_category()};
    int error = bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file) == 1 ? 0 : errno;
    if (std::fclose(file) != 0 && error == 0) error = errno;
    return {error, std::generic_category()};
}

}  // namespace

std::string readFile(const fs::path& path) {
    const std::unique_ptr<std::FILE, FileCloser> file(std::fopen(path.string().c_str(), "rb"));
    if (!file) throw failure("read", path, std::strerror(errno));
    std::string bytes;
    std::array<char, 1 << 14> buffer{};
    while (const size_t count = std::fread(buffer.data(), 1, buffer.size(), file.get())) {
        bytes.append(buffer.data(), count);
        if (bytes.size() > maxReadMegabytes << 20) {
            throw failure("read", path, "it is larger than the limit of " + std::to_string(maxReadMegabytes) + " MB");
        }
    }
    if (std::ferror(file.get())) throw failure("read", path, std::strerror(errno));
    return bytes;
}

void writeFile(const fs::path& path, std::string_view bytes) {
    std::error_code ignored;
    const fs::file_status status = fs::status(path, ignored);
    std::error_code error;
    if (fs::is_other(status)) {
        // A device or a pipe must not be replaced.
        error = writeBytes(path, "wb", bytes);
    } else {
        [[maybe_unused]] const DeferredSignals deferred;
        const fs::path target = fs::exists(status) ? fs::canonical(path, ignored) : path;
        const fs::path temporary = target.parent_path() / (".elfc-" + std::to_string(std::random_device()()) + ".tmp");
        error = writeBytes(temporary, "wbx", bytes);
        if (!error) fs::rename(temporary, target, error);
        if (error && error != std::errc::file_exists) fs::remove(temporary, ignored);
    }
    if (error) throw failure("write", path, error.message());
}

}  // namespace elfc
