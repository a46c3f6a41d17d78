// libFuzzer's entry point. The environment variable PARSER names the parser.
#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "parsers/readers.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    const char* parser = std::getenv("PARSER");
    elfc::testing::readWithParser(parser ? parser : "", {reinterpret_cast<const char*>(data), size});
    return 0;
}
