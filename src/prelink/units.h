// The library of the native compiler, between its compilation and its file.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "link/link.h"

namespace elfc::prelink {

struct Address {
    size_t unit = 0;
    int offset = 0;
};

struct Reference {
    enum class Form : uint8_t { Word, Low, High };

    int offset = 0;
    Form form = Form::Word;
    Address target;
};

struct Unit {
    std::string name;
    unsigned flags = 0;  // those of library_format.h
    int size = 0;
    std::vector<uint8_t> bytes;         // none if it is zeroed
    std::vector<Reference> references;  // in order
};

struct Library {
    std::vector<Unit> units;
    std::map<std::string, Address> names;
};

// All that the link names `exports` reach, in a form that needs only addresses to be filled in.
Library makeUnits(const link::Inputs& inputs, const std::vector<std::string>& exports, Diagnostics& diagnostics);

std::string libraryFile(const Library& library);

}  // namespace elfc::prelink
