// Compares the shapes of declared types; docs/ir.md has their words.
#include "ir/link/declarations.h"

#include <algorithm>
#include <charconv>
#include <string_view>
#include <unordered_map>

#include "support/warnings.h"

namespace elfc::ir {
namespace {

class ShapeReader {
public:
    explicit ShapeReader(std::string_view shape) : rest_(shape) {}

    bool isAtEnd() const { return rest_.empty(); }
    std::string_view peek() const { return rest_.substr(0, rest_.find('.')); }

    std::string_view take() {
        const std::string_view word = peek();
        rest_.remove_prefix(std::min(word.size() + 1, rest_.size()));
        return word;
    }

    void skipTypes(size_t count) {
        for (; count != 0 && !isAtEnd(); --count) {
            const std::string_view word = take();
            count += parameterCount(word) + (word.find_first_of("paf") == 0 ? 1 : 0);
        }
    }

    static size_t parameterCount(std::string_view word) {
        uint16_t count = 0;
        if (word.starts_with('f')) std::from_chars(word.data() + 1, word.data() + word.size(), count);
        return count;
    }

private:
    std::string_view rest_;
};

// Whether `vague` leaves open something that `other` settles.
bool allowsFor(std::string_view vague, std::string_view other) {
    if (vague == "a" || vague == "r" || vague == "f") return other.starts_with(vague);
    return vague.starts_with('i') && other.find_first_of("su") == 0 && vague.substr(1) == other.substr(1);
}

bool shapesAgree(ShapeReader left, ShapeReader right) {
    while (!left.isAtEnd() && !right.isAtEnd()) {
        const std::string_view a = left.take(), b = right.take();
        // Old programs call functions of these results without declaring them, and no harm comes of it.
        if (a == "x" || b == "x") {
            const std::string_view result = a == "x" ? b : a;
            return result == "x" || result == "v" || result == "p" || allowsFor("i2", result) || result == "i2";
        }
        if (a != b) {
            if (!allowsFor(a, b) && !allowsFor(b, a)) return false;
            left.skipTypes(ShapeReader::parameterCount(a));
            right.skipTypes(ShapeReader::parameterCount(b));
        } else if (a == "p" && (left.peek() == "v" || right.peek() == "v")) {
            left.skipTypes(1);
            right.skipTypes(1);
        }
    }
    return true;
}

struct Declaration {
    const Module* module;
    const Symbol* symbol;

    int authority() const {
        return symbol->linkage == Linkage::Exported ? 2 : symbol->linkage == Linkage::Weak ? 1 : 0;
    }
};

void compareDeclarations(const Declaration& one, const Declaration& standard, Diagnostics& diagnostics) {
    const DeclaredType& type = one.symbol->declaredType;
    const DeclaredType& wanted = standard.symbol->declaredType;
    // These are errors of the link.
    if (one.symbol->kind != standard.symbol->kind || one.symbol->linkage == Linkage::Exported) return;
    if (shapesAgree(ShapeReader(type.shape), ShapeReader(wanted.shape))) return;
    const std::string& other = standard.module->name;
    const std::string contrast = type.spelling == wanted.spelling
                                     ? " and " + other + ", which lay out its struct, union or enum differently"
                                     : ", but '" + wanted.spelling + "' in " + other;
    diagnostics.warning(Warning::DeclarationMismatch, placeOf(one.symbol->position),
                        "'" + one.symbol->name + "' is '" + type.spelling + "' in " + one.module->name + contrast);
    diagnostics.note(placeOf(standard.symbol->position),
                     standard.authority() != 0 ? "the definition is here" : "the other declaration is here");
}

}  // namespace

void checkDeclarations(std::span<Module> modules, Diagnostics& diagnostics) {
    std::vector<Declaration> declarations;
    std::unordered_map<std::string_view, Declaration> standards;
    for (const Module& module : modules) {
        for (const auto& symbol : module.symbols()) {
            if (symbol->linkage == Linkage::Internal || symbol->declaredType.shape.empty()) continue;
            const Declaration declaration{&module, symbol.get()};
            declarations.push_back(declaration);
            Declaration& standard = standards.try_emplace(symbol->name, declaration).first->second;
            if (declaration.authority() > standard.authority()) standard = declaration;
        }
    }
    for (const Declaration& each : declarations)
        compareDeclarations(each, standards.at(each.symbol->name), diagnostics);
    for (Module& module : modules)
        for (const auto& symbol : module.symbols()) symbol->declaredType = {};
}

}  // namespace elfc::ir
