// Reads a file of objects in whichever format its contents show.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "object/cpu.h"
#include "object/object.h"
#include "support/diagnostics.h"

namespace elfc::object {

// `Host` is an object of the compilers for a PC, which is known only to be refused.
enum class FileFormat : uint8_t { Unknown, Prg, Rel, Archive, ThinArchive, Host };

constexpr size_t signatureSize = 16;  // the bytes at a file's start that show its format
FileFormat formatOf(std::string_view contents);

// A file of no known format is read as a `.prg`. Reports an error and throws BuildError.
std::vector<Object> readObjectFile(const std::string& fileName, std::string_view contents, const Cpu& cpu,
                                   Diagnostics& diagnostics);

}  // namespace elfc::object
