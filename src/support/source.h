// The text files of one build, and positions in them.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace elfc {

// A byte in one of the files of `Sources`. The default value is nowhere.
struct Location {
    uint32_t file = 0;
    uint32_t offset = 0;
    bool known() const { return file != 0; }
};

// A position as users read it. Lines and columns count from 1; line 0 means the whole file.
struct Place {
    std::string file;
    uint32_t line = 0;
    uint32_t column = 0;
};

// What a `#line` directive says about the lines that follow it.
struct Renumbering {
    uint32_t firstLineIndex = 0;
    uint32_t line = 0;
    std::string name;
};

struct SourceFile {
    uint32_t id = 0;
    std::string name;
    std::string text;  // has LF line ends and a last newline, and no byte order mark or Ctrl-Z
    Location includedFrom;
    std::vector<uint32_t> lineStarts;
    std::vector<Renumbering> renumberings;
    bool isBuiltIn = false;  // it ships inside the executable, and draws no warnings
    bool isSystem = false;   // a header of -isystem, which draws only those that it asks for

    Location at(size_t offset) const { return {id, static_cast<uint32_t>(offset)}; }
    uint32_t lineIndex(uint32_t offset) const;  // counts from 0
};

class Sources {
public:
    // Cleans up `bytes` as people save them. Throws BuildError for UTF-16 and for a file past the size limit.
    const SourceFile& add(std::string name, std::string_view bytes, Location includedFrom = {});
    const SourceFile& file(Location where) const { return files_[where.file - 1]; }
    Place place(Location where) const;
    // The line after that of `from` is line `line` of `name`.
    void renumber(Location from, uint32_t line, std::string name);
    void markBuiltIn(const SourceFile& source) { files_[source.id - 1].isBuiltIn = true; }
    void markSystem(const SourceFile& source) { files_[source.id - 1].isSystem = true; }

private:
    std::deque<SourceFile> files_;
};

}  // namespace elfc
