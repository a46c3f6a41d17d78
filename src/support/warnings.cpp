#include "support/warnings.h"

#include <algorithm>
#include <array>
#include <cstddef>

namespace elfc {
namespace {

struct WarningName {
    Warning warning;
    std::string_view name;
};

// A warning's first row has its own name. The others have GCC's and Clang's, some of which cover several warnings.
constexpr auto warningNames = std::to_array<WarningName>({
    {Warning::CompareDistinctPointerTypes, "compare-distinct-pointer-types"},
    {Warning::ConstAssignment, "const-assignment"},
    {Warning::Cpp, "cpp"},
    {Warning::Cpp, "#warnings"},
    {Warning::DeclarationMismatch, "declaration-mismatch"},
    {Warning::DeclarationMismatch, "lto-type-mismatch"},
    {Warning::DivByZero, "div-by-zero"},
    {Warning::DivByZero, "division-by-zero"},
    {Warning::EmptyCaseRange, "empty-case-range"},
    {Warning::EmptyObject, "empty-object"},
    {Warning::ExcessInitializers, "excess-initializers"},
    {Warning::Format, "format"},
    {Warning::GotoIntoLoop, "goto-into-loop"},
    {Warning::HalfInitializer, "half-initializer"},
    {Warning::IgnoredOrg, "ignored-org"},
    {Warning::IgnoredPragmas, "ignored-pragmas"},
    {Warning::IgnoredPragmas, "pragmas"},
    {Warning::ImplicitFunctionDeclaration, "implicit-function-declaration"},
    {Warning::ImplicitFunctionDeclaration, "implicit"},
    {Warning::ImplicitInt, "implicit-int"},
    {Warning::ImplicitInt, "implicit"},
    {Warning::IncompatiblePointerTypes, "incompatible-pointer-types"},
    {Warning::IncompatiblePointerTypes, "pointer-type-mismatch"},
    {Warning::IntConversion, "int-conversion"},
    {Warning::KeywordAsName, "keyword-as-name"},
    {Warning::LibraryRedeclaration, "library-redeclaration"},
    {Warning::LibraryRedeclaration, "builtin-declaration-mismatch"},
    {Warning::LibraryRedeclaration, "incompatible-library-redeclaration"},
    {Warning::MacroRedefined, "macro-redefined"},
    {Warning::MaybeUninitialized, "maybe-uninitialized"},
    {Warning::MaybeUninitialized, "sometimes-uninitialized"},
    {Warning::MaybeUninitialized, "uninitialized"},
    {Warning::MissingInstruction, "missing-instruction"},
    {Warning::MissingLibrary, "missing-library"},
    {Warning::Multichar, "multichar"},
    {Warning::Overflow, "overflow"},
    {Warning::Overflow, "constant-conversion"},
    {Warning::Overflow, "integer-overflow"},
    {Warning::OverlappingVariables, "overlapping-variables"},
    {Warning::PointerIntegerCompare, "pointer-integer-compare"},
    {Warning::PragmaMessages, "pragma-messages"},
    {Warning::PragmaMessages, "#pragma-messages"},
    {Warning::RegisterAddress, "register-address"},
    {Warning::ReturnType, "return-type"},
    {Warning::ReturnType, "return-mismatch"},
    {Warning::ShiftCountOverflow, "shift-count-overflow"},
    {Warning::ShiftCountOverflow, "shift-count-negative"},
    {Warning::StaticAfterExtern, "static-after-extern"},
    {Warning::TentativeDefinitionArray, "tentative-definition-array"},
    {Warning::Trigraphs, "trigraphs"},
    {Warning::TypeLimits, "type-limits"},
    {Warning::TypeLimits, "tautological-compare"},
    {Warning::TypeLimits, "tautological-constant-out-of-range-compare"},
    {Warning::Uninitialized, "uninitialized"},
    {Warning::UnknownDirective, "unknown-directive"},
    {Warning::UnknownEscapeSequence, "unknown-escape-sequence"},
    {Warning::UnknownPragmas, "unknown-pragmas"},
});

constexpr bool namesEveryWarning() {
    for (size_t i = 0; i < static_cast<size_t>(Warning::Count); ++i)
        if (std::ranges::count(warningNames, static_cast<Warning>(i), &WarningName::warning) == 0) return false;
    return true;
}
static_assert(namesEveryWarning() && static_cast<size_t>(Warning::Count) <= WarningOptions::Set().size());

bool skipPrefix(std::string_view& word, std::string_view prefix) {
    const bool isThere = word.starts_with(prefix);
    if (isThere) word.remove_prefix(prefix.size());
    return isThere;
}

}  // namespace

std::string_view nameOf(Warning warning) {
    return std::ranges::find(warningNames, warning, &WarningName::warning)->name;
}

void applyWarningOption(std::string_view word, WarningOptions& options) {
    const bool isNegative = skipPrefix(word, "no-");
    if (word == "error") {
        options.allAreErrors = !isNegative;
        return;
    }
    const bool isAboutErrors = skipPrefix(word, "error=") || skipPrefix(word, "error-");
    const bool hasLevelZero = word.ends_with("=0");  // as in GCC's -Wformat=0
    for (const WarningName& row : warningNames) {
        if (row.name != word.substr(0, word.find('=')) && word != "everything") continue;
        const auto index = static_cast<size_t>(row.warning);
        if (isAboutErrors) {
            options.errors[index] = !isNegative;
            options.neverErrors[index] = isNegative;
        }
        if (!isAboutErrors || !isNegative) options.hidden[index] = isNegative || hasLevelZero;
    }
}

}  // namespace elfc
