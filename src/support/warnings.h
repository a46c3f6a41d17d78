// The kinds of warning, and the options that name them. docs/warnings.md describes each.
#pragma once

#include <cstdint>
#include <string_view>

#include "support/diagnostics.h"

namespace elfc {

enum class Warning : uint8_t {
    CompareDistinctPointerTypes,
    ConstAssignment,
    Cpp,
    DeclarationMismatch,
    DivByZero,
    EmptyCaseRange,
    EmptyObject,
    ExcessInitializers,
    Format,
    GotoIntoLoop,
    HalfInitializer,
    IgnoredOrg,
    IgnoredPragmas,
    ImplicitFunctionDeclaration,
    ImplicitInt,
    IncompatiblePointerTypes,
    IntConversion,
    KeywordAsName,
    LibraryRedeclaration,
    MacroRedefined,
    MaybeUninitialized,
    MissingInstruction,
    MissingLibrary,
    Multichar,
    Overflow,
    OverlappingVariables,
    PointerIntegerCompare,
    PragmaMessages,
    RegisterAddress,
    ReturnType,
    ShiftCountOverflow,
    StaticAfterExtern,
    TentativeDefinitionArray,
    Trigraphs,
    TypeLimits,
    Uninitialized,
    UnknownDirective,
    UnknownEscapeSequence,
    UnknownPragmas,
    Count,
};

std::string_view nameOf(Warning warning);

// Obeys what follows `-W` in an option. A name that only other compilers have changes nothing.
void applyWarningOption(std::string_view word, WarningOptions& options);

}  // namespace elfc
