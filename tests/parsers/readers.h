// Hands any bytes to one of elfc's parsers, and checks what it makes of them. None of this reads a file.
#pragma once

#include <string>
#include <string_view>

namespace elfc::testing {

// `parser` is "c", "assembly" or "object". Gives its messages. Any exception is a fault of elfc's.
std::string readWithParser(std::string_view parser, std::string_view bytes);

}  // namespace elfc::testing
