// Function calls: their arguments against the prototype, and against a literal format.
#include <algorithm>
#include <optional>
#include <utility>

#include "parse/types/format.h"
#include "parse/types/operators.h"
#include "support/warnings.h"

namespace elfc::parse {
namespace {

std::optional<std::string> literalText(const Expr* pointer) {
    ir::Symbol* symbol = pointer->is(Expr::Kind::Constant) ? pointer->value.symbol() : nullptr;
    const ir::Global* global = symbol ? symbol->asGlobal() : nullptr;
    if (!global || !global->isLiteral || pointer->value.offset() != 0) return std::nullopt;
    return std::string(global->bytes.begin(), std::find(global->bytes.begin(), global->bytes.end(), 0));
}

// Whether ElfC gives 16 bits for this `long`: a decimal constant, or a position in a file.
bool isWordInElfC(const Expr* value) {
    if (value->isInteger()) return value->integer() >= -0x8000 && value->integer() <= 0xFFFF;
    const Entity* callee = value->is(Expr::Kind::Call) ? value->operands[0]->entity : nullptr;
    return callee && (callee->name->text.ends_with("ftell") || callee->name->text.ends_with("lseek"));
}

bool suitsConversion(const Expr* value, const FormatArgument& wanted) {
    using Kind = FormatArgument::Kind;
    const Type* type = value->type;
    if (wanted.kind == Kind::Floating) return type->isFloating();
    if (wanted.kind == Kind::Integer) {
        // Programs print addresses with `%x` and `%u`, which suits these CPUs.
        if (type->isPointer() && !wanted.takesAddress) return false;
        if (type->isFloating() || type->isRecord()) return false;
        return type->size() == wanted.size || (wanted.size == 2 && isWordInElfC(value));
    }
    if (wanted.kind == Kind::Pointer) return type->isScalar() && type->size() == 2;
    if (!type->isPointer()) return isNullPointer(value);
    const Type* target = type->target;
    if (target->isVoid()) return true;
    if (wanted.kind == Kind::PointerResult) return target->isScalar() && target->size() == 2;
    if (wanted.kind == Kind::FloatingResult) return target->isFloating();
    if (wanted.kind == Kind::String && target->isArray()) target = target->target;
    return target->isInteger() && target->size() == (wanted.kind == Kind::String ? 1 : wanted.size);
}

}  // namespace

// An integer argument gets the width that its conversion names, so a wrong width cannot shift those after it.
void Operators::applyFormat(const Entity& function, std::vector<Expr*>& arguments, Location where) {
    Format format = function.attributes.format;
    if (format.kind == Format::Kind::None && function.storage == Entity::Storage::External && !function.isDefined) {
        format = standardFormat(function.name->text);
    }
    if (format.kind == Format::Kind::None || format.parameter >= arguments.size()) return;
    if (function.type->isPrototyped && !function.type->isVariadic) return;
    const std::optional<std::string> text = literalText(arguments[format.parameter]);
    const size_t first = std::max(format.parameter + 1, function.type->parameters.size());
    // The text of an address may become a pointer again.
    const auto mayPrintAddress = [&](Expr*& argument) {
        if (format.kind == Format::Kind::Print && argument->type->isPointer())
            argument = retyped(convertedByProgram(argument, basic(TypeKind::UnsignedInt)), argument->type);
    };
    if (!text) {
        std::for_each(arguments.begin() + static_cast<ptrdiff_t>(first), arguments.end(), mayPrintAddress);
        return;
    }

    const std::vector<FormatArgument> wanted = argumentsOfFormat(*text, format.kind);
    size_t given = arguments.size() - first;
    // ElfC's printf takes no argument for `%n`, and prints the count. The library does so for a null pointer.
    for (size_t i = 0; i < wanted.size() && i <= given && given < wanted.size(); ++i) {
        if (format.kind != Format::Kind::Print || wanted[i].conversion != "%n") continue;
        arguments.insert(arguments.begin() + static_cast<ptrdiff_t>(first + i), integer(TypeKind::Int, 0, where));
        ++given;
    }
    if (given != wanted.size()) {
        diagnostics_.warning(Warning::Format, where,
                             "the format takes " + std::to_string(wanted.size()) +
                                 (wanted.size() == 1 ? " argument" : " arguments") + ", but is given " +
                                 std::to_string(given));
        if (given < wanted.size()) return;
    }
    for (size_t i = 0; i < wanted.size(); ++i) {
        Expr*& argument = arguments[first + i];
        if (argument->isUnpromoted) argument = promoted(argument);
        if (!suitsConversion(argument, wanted[i])) {
            diagnostics_.warning(Warning::Format, argument->location,
                                 "the conversion '" + wanted[i].conversion + "' does not suit an argument of type " +
                                     quoted(argument->type));
        }
        if (wanted[i].kind == FormatArgument::Kind::Integer || wanted[i].kind == FormatArgument::Kind::Pointer)
            mayPrintAddress(argument);
        const int size = wanted[i].size;
        if (wanted[i].kind == FormatArgument::Kind::Integer && argument->type->isInteger() &&
            argument->type->size() != size) {
            argument = resized(argument, basic(size == 2   ? TypeKind::Int
                                               : size == 4 ? TypeKind::Long
                                                           : TypeKind::LongLong));
        }
    }
}

Expr* Operators::call(Expr* callee, std::vector<Expr*> arguments, Location where) {
    callee = value(callee);
    if (!callee->type->isPointer() || !callee->type->target->isFunction()) {
        fail(where, "a value of type " + quoted(callee->type) + " cannot be called");
    }
    const Type* type = callee->type->target;
    const std::string name = callee->entity ? quoted(callee->entity->name) : "the function";
    const size_t named = type->parameters.size();
    if (arguments.size() < named || (arguments.size() > named && type->isPrototyped && !type->isVariadic)) {
        fail(where, name + " takes " + (type->isVariadic ? "at least " : "") + std::to_string(named) +
                        (named == 1 ? " argument" : " arguments") + ", but is given " +
                        std::to_string(arguments.size()));
    }
    if (type->target->isRecord() && !type->target->isComplete()) {
        fail(where, name + " returns the incomplete type " + quoted(type->target));
    }
    for (size_t i = 0; i < arguments.size(); ++i) {
        Expr*& argument = arguments[i];
        if (i < named) {
            argument =
                assignable(argument, type->parameters[i], "in argument " + std::to_string(i + 1) + " of " + name);
            continue;
        }
        if (type->isVariadic && argument->isUnpromoted) continue;
        argument = promoted(argument);
        if (argument->type->isVoid()) fail(argument->location, "the argument has no value");
        if (type->isVariadic && argument->type->size() == 0)
            fail(argument->location, "an empty struct cannot be a variable argument");
        argument = converted(argument, types_.promotedArgument(argument->type));
        if (callee->entity && !argument->type->isArithmetic())
            callee->entity->undeclaredParameters.push_back(argument->type);
    }
    if (callee->entity) applyFormat(*callee->entity, arguments, where);
    arguments.insert(arguments.begin(), callee);
    return node(Expr::Kind::Call, type->target, where, std::move(arguments));
}

}  // namespace elfc::parse
