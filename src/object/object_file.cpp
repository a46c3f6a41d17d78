// Tells the formats apart, and unpacks the `ar` archives of GNU and BSD.
#include "object/object_file.h"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <initializer_list>
#include <iterator>
#include <utility>

#include "object/prg.h"
#include "object/rel.h"
#include "object/text.h"

namespace elfc::object {
namespace {

constexpr std::string_view archiveMagic = "!<arch>\n";

class ObjectFileReader {
public:
    ObjectFileReader(const Cpu& cpu, Diagnostics& diagnostics) : cpu_(cpu), diagnostics_(diagnostics) {}

    std::vector<Object> read(const std::string& fileName, std::string_view contents) {
        if (formatOf(contents) == FileFormat::Archive) {
            readArchive(fileName, contents.substr(archiveMagic.size()));
        } else {
            readObject(fileName, fileName, contents);
        }
        return std::move(objects_);
    }

private:
    [[noreturn]] void refuse(const std::string& name, const std::string& cause) {
        diagnostics_.error(Place{name}, cause);
        throw BuildError();
    }

    size_t decimal(const std::string& archive, std::string_view field) {
        field = trim(field);
        size_t value = 0;
        const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), value);
        if (error != std::errc() || end != field.data() + field.size()) refuse(archive, "the archive is damaged");
        return value;
    }

    void readObject(const std::string& name, std::string_view ownName, std::string_view contents) {
        switch (formatOf(contents)) {
        case FileFormat::Unknown:
        case FileFormat::Prg:
            std::ranges::move(readPrg(name, contents, cpu_, limits_, diagnostics_), std::back_inserter(objects_));
            break;
        case FileFormat::Rel:
            objects_.push_back(
                readRel(name, std::filesystem::path(ownName).stem().string(), contents, cpu_, limits_, diagnostics_));
            break;
        case FileFormat::Archive: refuse(name, "an archive cannot hold another; link each by itself");
        case FileFormat::ThinArchive: refuse(name, "a thin archive holds no objects; make it without ar's option T");
        case FileFormat::Host: refuse(name, "this is an object for a PC; compile its source with elfc");
        }
    }

    void readArchive(const std::string& archive, std::string_view rest) {
        constexpr size_t headerSize = 60, nameSize = 16, sizeOffset = 48, sizeDigits = 10, nameLimit = 255;
        std::string_view longNames;
        while (!rest.empty()) {
            const size_t size = rest.size() < headerSize ? 0 : decimal(archive, rest.substr(sizeOffset, sizeDigits));
            if (rest.size() < headerSize || size > rest.size() - headerSize)
                refuse(archive, "the archive ends too soon");
            std::string_view name = trim(rest.substr(0, nameSize));
            std::string_view member = rest.substr(headerSize, size);
            rest.remove_prefix(std::min(rest.size(), headerSize + size + size % 2));
            if (name == "//") longNames = member;
            if (name == "/" || name == "//" || name == "/SYM64/") continue;
            // BSD puts a long name before the member, and GNU in the member `//`.
            if (name.starts_with("#1/") && name.size() > 3) {
                name = member.substr(0, decimal(archive, name.substr(3)));
                member.remove_prefix(name.size());
            } else if (name.starts_with('/')) {
                name = longNames.substr(std::min(decimal(archive, name.substr(1)), longNames.size()));
            }
            name = name.substr(0, nameLimit);
            name = name.substr(0, std::min(name.find('/'), name.find('\0')));
            if (!name.starts_with("__.SYMDEF")) readObject(archive + "(" + std::string(name) + ")", name, member);
        }
    }

    const Cpu& cpu_;
    Diagnostics& diagnostics_;
    ReadLimits limits_;  // an archive's members share them
    std::vector<Object> objects_;
};

}  // namespace

FileFormat formatOf(std::string_view contents) {
    const auto startsWithOneOf = [&](std::initializer_list<std::string_view> starts) {
        return std::ranges::any_of(starts, [&](std::string_view start) { return contents.starts_with(start); });
    };
    if (contents.starts_with(archiveMagic)) return FileFormat::Archive;
    if (contents.starts_with("!<thin>\n")) return FileFormat::ThinArchive;
    // ELF, Mach-O, COFF for x86-64, and LLVM's bitcode
    if (startsWithOneOf({"\177ELF", "\xCF\xFA\xED\xFE", "\x64\x86", "BC\xC0\xDE"})) return FileFormat::Host;
    if (startsWithOneOf({"XL2\n", "XL2\r", "XL3\n", "XL3\r", "XL4\n", "XL4\r"})) return FileFormat::Rel;
    if (contents.starts_with("\xEF\xBB\xBF")) contents.remove_prefix(3);
    return startsWithOneOf({".big\n", ".big\r", ".little\n", ".little\r"}) ? FileFormat::Prg : FileFormat::Unknown;
}

std::vector<Object> readObjectFile(const std::string& fileName, std::string_view contents, const Cpu& cpu,
                                   Diagnostics& diagnostics) {
    return ObjectFileReader(cpu, diagnostics).read(fileName, contents);
}

}  // namespace elfc::object
