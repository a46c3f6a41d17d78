// The search for headers, on disk and inside the executable.
#include "preprocess/headers.h"

#include <algorithm>
#include <cctype>
#include <system_error>

namespace elfc::preprocess {
namespace {

namespace fs = std::filesystem;

constexpr size_t maxIncludedMegabytes = 64;
constexpr size_t maxIncludedFiles = 20'000;

}  // namespace

Header& Headers::onDisk(const fs::path& path) {
    std::error_code error;
    const fs::path canonical = fs::canonical(path, error);
    Header& header = onDisk_[(error ? path : canonical).string()];
    if (header.path.empty()) header.path = path.generic_string();
    return header;
}

Header* Headers::existing(const fs::path& path) {
    std::error_code ignored;
    return options_.readsDisk && fs::is_regular_file(path, ignored) ? &onDisk(path) : nullptr;
}

Header* Headers::builtIn(const fs::path& path) {
    if (!options_.builtInFiles) return nullptr;
    // Programs from systems whose file names have no case may ask for <STDIO.H>.
    std::string name = path.lexically_normal().generic_string();
    for (char& c : name) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    const auto found = options_.builtInFiles->find(name);
    if (found == options_.builtInFiles->end()) return nullptr;
    Header& header = builtIn_[found->first];
    header.path = found->first;
    header.builtInText = found->second;
    return &header;
}

// The index counts through the folders of -I, those of -isystem and the installed ones.
Header* Headers::inFolder(const HeaderName& name, size_t index) {
    size_t rest = index;
    for (const std::vector<fs::path>* list :
         {&options_.includePaths, &options_.systemPaths, &options_.installedPaths}) {
        if (rest >= list->size()) {
            rest -= list->size();
            continue;
        }
        Header* header = existing((*list)[rest] / name.text);
        if (!header) break;
        header->nextSearchIndex = index + 1;
        header->isSystem |= list == &options_.systemPaths;
        return header;
    }
    return nullptr;
}

Header* Headers::search(const HeaderName& name, size_t firstIndex) {
    const size_t count = options_.includePaths.size() + options_.systemPaths.size();
    for (size_t i = firstIndex; i < count; ++i)
        if (Header* header = inFolder(name, i)) return header;
    // ElfC's own headers may be installed there too. It has no <conio.h>, so that one belongs to a library.
    Header* standard = builtIn(fs::path("libc/include") / name.text);
    if (standard && name.text != "conio.h") return standard;
    for (size_t i = std::max(firstIndex, count); i < count + options_.installedPaths.size(); ++i)
        if (Header* header = inFolder(name, i)) return header;
    return standard;
}

Header* Headers::findForced(const std::string& name) {
    Header* header = existing(name);
    return header ? header : search({name, false}, 0);
}

Header* Headers::find(const HeaderName& name, const Header& includer) {
    const fs::path beside = fs::path(includer.path).parent_path() / name.text;
    Header* header = nullptr;
    if (includer.builtInText) {
        // The built-in headers work only with each other.
        header = builtIn(name.isAngled ? fs::path("libc/include") / name.text : beside);
    } else if (!name.isAngled) {
        header = existing(beside);
        if (header) header->isSystem |= includer.isSystem;
        if (!header) header = existing(name.text);
    }
    return header ? header : search(name, 0);
}

const SourceFile& Headers::load(Header& header, Location directive) {
    const SourceFile* file = nullptr;
    try {
        file = header.builtInText ? &sources_.add(header.path, *header.builtInText, directive)
                                  : &sources_.add(header.path, readFile(header.path), directive);
    } catch (const BuildError& error) {
        diagnostics_.fatal(directive, error.what());
    }
    bytesLoaded_ += file->text.size();
    if (bytesLoaded_ > maxIncludedMegabytes << 20 || ++filesLoaded_ > maxIncludedFiles) {
        diagnostics_.fatal(directive, "the included files exceed the limit of " + std::to_string(maxIncludedMegabytes) +
                                          " MB or " + std::to_string(maxIncludedFiles) + " files");
    }
    if (header.builtInText) {
        sources_.markBuiltIn(*file);
    } else if (std::vector<std::string>* read = options_.headersRead; read && !header.wasRead) {
        if (std::find(read->begin(), read->end(), header.path) == read->end()) read->push_back(header.path);
    }
    if (header.isSystem) sources_.markSystem(*file);
    if (header.isSystem && options_.systemHeadersRead) options_.systemHeadersRead->insert(header.path);
    header.wasRead = true;
    return *file;
}

}  // namespace elfc::preprocess
