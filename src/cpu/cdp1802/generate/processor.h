// The descriptor of the CDP1802, with its code generator.
#pragma once

#include <string_view>

#include "cpu/processor.h"

namespace elfc::cdp1802 {

cpu::Processor processor(std::string_view variantName);

}  // namespace elfc::cdp1802
