#include "driver/command/surroundings.h"

#include <cstdlib>
#include <string_view>
#include <system_error>

#ifndef _WIN32
#include <unistd.h>
#endif

#ifdef __APPLE__
#include <mach-o/dyld.h>

#include <array>
#include <climits>
#endif

namespace elfc::driver {
namespace {

std::filesystem::path ownExecutable() {
#if defined(_WIN32)
    return _pgmptr;
#elif defined(__APPLE__)
    std::array<char, PATH_MAX> path{};
    uint32_t size = path.size();
    _NSGetExecutablePath(path.data(), &size);
    return path.data();
#else
    return "/proc/self/exe";
#endif
}

std::string_view environmentVariable(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

// A console of Windows shows the codes as text, unless a program has changed its mode.
bool errorsGoToColourTerminal() {
#ifdef _WIN32
    return false;
#else
    return isatty(STDERR_FILENO) && environmentVariable("TERM") != "dumb";
#endif
}

}  // namespace

Surroundings Surroundings::ofThisProcess() {
    Surroundings surroundings;
    if (const std::string_view target = environmentVariable("ELFC_TARGET"); !target.empty())
        surroundings.defaultTarget = target;
    if (errorsGoToColourTerminal() && environmentVariable("NO_COLOR").empty()) surroundings.colour = Colour::On;
    std::error_code ignored;
    surroundings.executable = std::filesystem::canonical(ownExecutable(), ignored);
    return surroundings;
}

std::vector<std::filesystem::path> Surroundings::homes() const {
    if (executable.empty()) return {};
    const std::filesystem::path folder = executable.parent_path();
    const std::filesystem::path prefix = folder.parent_path();
    // A prefix with a C library of its own, such as /usr, has the host's headers.
    std::error_code ignored;
    if (folder.filename() != "bin" || std::filesystem::exists(prefix / "include/stdio.h", ignored)) return {folder};
    return {folder, prefix};
}

std::filesystem::path Surroundings::sharedFolder() const {
    if (executable.empty()) return {};
    std::error_code ignored;
    for (const std::filesystem::path& home : {executable.parent_path(), executable.parent_path().parent_path()})
        if (std::filesystem::is_directory(home / "share/elfc/include", ignored)) return home / "share/elfc";
    return {};
}

}  // namespace elfc::driver
