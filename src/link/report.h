// The map and the listing of a linked program.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "object/disassembly.h"
#include "object/image.h"

namespace elfc::link {

// Each unit's address, size and reason for being linked; the totals, the stack bound and the memory left.
std::string printMap(const object::Image& image);

// Gives the text of a line of a source file, or nothing. May be empty.
using LineReader = std::function<std::string(const std::string& file, uint32_t line)>;

// Address, bytes, cycles and assembly, under each source line.
std::string printListing(const object::Image& image, object::Disassembler disassemble, const LineReader& readLine);

}  // namespace elfc::link
