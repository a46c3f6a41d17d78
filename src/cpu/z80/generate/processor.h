// The Z80 as the table of systems knows it: its descriptor, with the code generator.
#pragma once

#include <string_view>

#include "cpu/processor.h"

namespace elfc::z80 {

cpu::Processor processor(std::string_view variantName);

}  // namespace elfc::z80
