// Finds and loads the files that `#include` names.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "preprocess/preprocess.h"
#include "preprocess/token.h"

namespace elfc::preprocess {

struct HeaderName {
    std::string text;
    bool isAngled = false;
};

struct Header {
    std::string path;
    std::optional<std::string_view> builtInText;
    size_t nextSearchIndex = 0;  // where an `#include_next` inside it resumes
    bool isReadOnce = false;     // `#pragma once`
    bool wasRead = false;
    bool isSystem = false;        // it was found through -isystem, or beside a header that was
    const Name* guard = nullptr;  // the macro of an `#ifndef` that encloses all of it
};

class Headers {
public:
    Headers(const Options& options, Sources& sources, Diagnostics& diagnostics)
        : options_(options), sources_(sources), diagnostics_(diagnostics) {}

    // A file is one Header by whatever path it is reached.
    Header& onDisk(const std::filesystem::path& path);
    // Each is null if there is no such file.
    Header* find(const HeaderName& name, const Header& includer);
    Header* findNext(const HeaderName& name, const Header& includer) { return search(name, includer.nextSearchIndex); }
    Header* findForced(const std::string& name);  // of -include
    const SourceFile& load(Header& header, Location directive);

private:
    Header* existing(const std::filesystem::path& path);
    Header* builtIn(const std::filesystem::path& path);
    Header* inFolder(const HeaderName& name, size_t index);
    Header* search(const HeaderName& name, size_t firstIndex);

    const Options& options_;
    Sources& sources_;
    Diagnostics& diagnostics_;
    std::map<std::string, Header> onDisk_;
    std::map<std::string, Header> builtIn_;
    size_t bytesLoaded_ = 0;
    size_t filesLoaded_ = 0;
};

}  // namespace elfc::preprocess
