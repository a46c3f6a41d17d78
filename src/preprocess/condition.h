// Evaluates the expression of `#if`.
#pragma once

#include <span>

#include "preprocess/token.h"
#include "support/diagnostics.h"

namespace elfc::preprocess {

// Macros and `defined` have already been replaced. A malformed condition is reported, and is false.
bool evaluateCondition(std::span<const Token> tokens, bool hasSignedChar, Location directive, Diagnostics& diagnostics);

}  // namespace elfc::preprocess
