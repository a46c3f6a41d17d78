// The values of number, character and string tokens. A malformed one is reported and still gives a value.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "preprocess/token.h"
#include "support/diagnostics.h"

namespace elfc::preprocess {

struct IntegerLiteral {
    uint64_t value = 0;
    bool isDecimal = true;
    bool isUnsigned = false;  // has the suffix `u`
    int longCount = 0;        // how many `l` the suffix has
};

struct FloatLiteral {
    enum class Suffix : uint8_t { None, Float, Long };

    float value = 0;
    Suffix suffix = Suffix::None;
};

bool isFloatLiteral(std::string_view number);
IntegerLiteral integerLiteral(const Token& token, Diagnostics& diagnostics);
FloatLiteral floatLiteral(const Token& token, Diagnostics& diagnostics);

// The bytes in each unit of a character or string literal, from its prefix: 1, 2 or 4.
int unitSize(const Token& literal);
// What stands between the quotes, in units of `size` bytes.
std::vector<uint32_t> literalUnits(const Token& literal, int size, Diagnostics& diagnostics);
std::string literalBytes(const Token& literal, Diagnostics& diagnostics);
int64_t characterValue(const Token& literal, bool hasSignedChar, Diagnostics& diagnostics);

// The string literal whose value is `text`.
std::string stringLiteral(std::string_view text);

}  // namespace elfc::preprocess
