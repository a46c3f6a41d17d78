// The names of types in casts and sizeof.
#include <algorithm>
#include <array>
#include <set>
#include <vector>

#include "debug/scanner.h"

namespace elfc::simulate {
namespace {

class TypeNameReader {
public:
    using Type = DebugInfo::Type;

    TypeNameReader(Scanner& scanner, DebugValues& values, const DebugValues::Names& names)
        : scanner_(scanner), values_(values), names_(names) {}

    const Type* read() {
        const Type* base = specifiers();
        return base ? declarator(base) : nullptr;
    }

private:
    void skipQualifiers() {
        while (scanner_.nextName() == "const" || scanner_.nextName() == "volatile") scanner_.name();
    }

    const Type* specifiers() {
        static constexpr auto kKeywords = std::to_array<std::string_view>(
            {"void", "_Bool", "char", "short", "int", "long", "float", "double", "signed", "unsigned"});
        std::multiset<std::string> words;
        for (skipQualifiers(); std::ranges::count(kKeywords, scanner_.nextName()); skipQualifiers())
            words.insert(scanner_.name());
        if (!words.empty()) return basicType(words);
        const std::string word = scanner_.nextName();
        if (word == "struct" || word == "union" || word == "enum") {
            scanner_.name();
            const std::string tag = scanner_.name();
            const Type* tagged = names_.type(word + ' ' + tag);
            if (!tagged) throw CommandError("No " + word + " type named " + tag + ".");
            return tagged;
        }
        const Type* defined = word.empty() ? nullptr : names_.type(word);
        if (defined) scanner_.name();
        return defined || !(word == "bool" && scanner_.accept(word)) ? defined : basicType({"_Bool"});
    }

    const Type* basicType(const std::multiset<std::string>& words) {
        if (words.contains("void")) return values_.intern({Type::Kind::Void, "void"});
        if (words.contains("_Bool")) return values_.intern({Type::Kind::Bool, "_Bool", 1});
        if (words.contains("float") || words.contains("double")) return values_.floating(0).type;
        const int size = words.contains("char") ? 1 : 2 << std::min<size_t>(words.count("long"), 2);
        const bool isSigned = words.contains("signed") || size > 1 || values_.hasSignedChar;
        return values_.integer(0, size, isSigned && !words.contains("unsigned")).type;
    }

    // declarator = {"*"} ["(" declarator ")"] suffixes
    const Type* declarator(const Type* type) {
        for (skipQualifiers(); scanner_.accept("*"); skipQualifiers()) type = values_.pointerTo(type, 0).type;
        Scanner inner = scanner_;
        if (!inner.accept("(") || !inner.rest().starts_with('*')) return suffixes(type);
        skipParentheses();
        type = TypeNameReader(inner, values_, names_).declarator(suffixes(type));
        inner.expect(")");
        return type;
    }

    // suffixes = "(" parameters ")" | {"[" number "]"}
    const Type* suffixes(const Type* type) {
        if (scanner_.rest().starts_with('(')) {
            skipParentheses();
            return values_.functionAt(0).type;
        }
        if (!scanner_.accept("[")) return type;
        const int64_t length = values_.integerOf(scanner_.number(values_));
        scanner_.expect("]");
        return values_.arrayOf(suffixes(type), length);
    }

    void skipParentheses() {
        scanner_.expect("(");
        while (!scanner_.accept(")")) {
            if (scanner_.rest().empty()) scanner_.refuse();
            scanner_.rest().starts_with('(') ? skipParentheses() : scanner_.skip(1);
        }
    }

    Scanner& scanner_;
    DebugValues& values_;
    const DebugValues::Names& names_;
};

}  // namespace

const DebugInfo::Type* readTypeName(Scanner& scanner, DebugValues& values, const DebugValues::Names& names) {
    return TypeNameReader(scanner, values, names).read();
}

}  // namespace elfc::simulate
