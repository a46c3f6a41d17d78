// Declarators, parameter lists and type names.
#include <algorithm>
#include <utility>

#include "parse/parser.h"
#include "support/warnings.h"

namespace elfc::parse {
namespace {

constexpr size_t maxTypeComplexity = 1000;
constexpr size_t maxDeclaredNames = 250'000;

void checkComplexity(size_t parts, Location where, Diagnostics& diagnostics) {
    if (parts <= maxTypeComplexity) return;
    diagnostics.fatal(where, "the type has more than the limit of " + std::to_string(maxTypeComplexity) + " parts");
}

}  // namespace

// declarator: derivations [asm-label] attributes
Declarator Parser::declarator(const Specifiers& specifiers, Declarator::Naming naming) {
    Declarator result;
    result.location = tokens_.peek(0, Context::NewName).location;
    result.attributes = specifiers.attributes;
    std::vector<Derivation> steps;
    derivations(result, naming, steps);
    if (result.name && ++declaredNames_ > maxDeclaredNames) {
        diagnostics_.fatal(result.location,
                           "the file declares more than the limit of " + std::to_string(maxDeclaredNames) + " names");
    }
    // The first dimension of an array parameter is lost when it becomes a pointer, so it need not be constant.
    if (naming == Declarator::Naming::Optional && !steps.empty()) steps[0].isVariable = false;
    result.type = specifiers.type;
    for (auto step = steps.rbegin(); step != steps.rend(); ++step) result.type = derive(result.type, *step);
    if (!steps.empty() && steps[0].kind == TypeKind::Function) {
        result.isFunctionDeclarator = true;
        result.parameters = std::move(steps[0].parameters);
    }
    if (naming == Declarator::Naming::Required && tokens_.accept(Keyword::Asm)) {
        tokens_.expect(TokenKind::LeftParen);
        const std::string& name = result.attributes.linkName = stringText();
        if (name.empty() || !std::all_of(name.begin(), name.end(), preprocess::isWordCharacter)) {
            fail(result.location, "a link name consists of letters, digits and '_'");
        }
        tokens_.expect(TokenKind::RightParen);
    }
    attributeSpecifiers(result.attributes);
    applyCalling(result);
    applyRoutine(specifiers, result, naming);
    // SDCC lets a pointer to a function repeat what the function says, though it changes no call.
    if (followsSdcc() && !result.type->isFunction() && nearestFunction(result.type)) {
        result.attributes.hardware.role = ir::Hardware::Role::Ordinary;
        result.attributes.isCritical = false;
    }
    checkHardware(specifiers, result, naming);
    return result;
}

// derivations: {'*' {qualifier}} [name | '(' derivations attributes ')'] {array-suffix | parameter-list}
void Parser::derivations(Declarator& declarator, Declarator::Naming naming, std::vector<Derivation>& steps) {
    const auto nesting = nest();
    const auto next = [&](size_t ahead = 0) -> const Lexeme& { return tokens_.peek(ahead, Context::NewName); };
    next();
    attributeSpecifiers(declarator.attributes);
    std::vector<Derivation> pointers;
    while (next().is(TokenKind::Star)) {
        checkComplexity(pointers.size(), declarator.location, diagnostics_);
        Derivation& pointer = pointers.emplace_back();
        pointer.location = tokens_.take().location;
        while (next().name && acceptQualifier(pointer.qualifiers, declarator.attributes)) continue;
    }
    if (naming != Declarator::Naming::None) tokens_.releaseTypeKeyword(false);
    const auto opensParameters = [&] {
        const Lexeme& first = tokens_.peek(1);
        return first.is(TokenKind::RightParen) || first.is(Keyword::Register) ||
               (startsTypeName(first) && !first.is(Keyword::Attribute));
    };
    if (next().isIdentifier() && naming != Declarator::Naming::None) {
        declarator.location = next().location;
        declarator.name = tokens_.take().name;
    } else if (next().is(TokenKind::LeftParen) && (naming == Declarator::Naming::Required || !opensParameters())) {
        tokens_.take();
        derivations(declarator, naming, steps);
        attributeSpecifiers(declarator.attributes);
        tokens_.expect(TokenKind::RightParen);
    } else if (naming == Declarator::Naming::Required) {
        tokens_.failExpecting("a name");
    }
    while (steps.size() <= maxTypeComplexity) {
        if (tokens_.peek().is(TokenKind::LeftBracket)) {
            steps.push_back(arraySuffix());
        } else if (tokens_.peek().is(TokenKind::LeftParen)) {
            steps.push_back(parameterList());
        } else {
            break;
        }
    }
    steps.insert(steps.end(), pointers.rbegin(), pointers.rend());
    checkComplexity(steps.size(), declarator.location, diagnostics_);
}

// array-suffix: '[' {qualifier | 'static'} [constant] ']'
Parser::Derivation Parser::arraySuffix() {
    Derivation step;
    step.kind = TypeKind::Array;
    step.location = tokens_.take().location;
    Attributes ignored;
    while (acceptQualifier(step.qualifiers, ignored) || tokens_.accept(Keyword::Static)) continue;
    if (tokens_.accept(TokenKind::RightBracket)) return step;

    const Override constant(operators_.readsConstVariables, true);
    const bool isStar = tokens_.peek().is(TokenKind::Star) && tokens_.peek(1).is(TokenKind::RightBracket);
    const Expr* length = isStar ? nullptr : operators_.value(assignment());
    if (length && !length->type->isInteger()) fail(step.location, "the size of an array must be an integer");
    if (isStar) tokens_.take();
    step.isVariable = !length || !length->isInteger();
    if (length && hasEffects(*length)) fail(step.location, "variable-length arrays are not supported");
    if (!step.isVariable) {
        if (length->isNegative()) fail(step.location, "the size of the array is negative");
        step.length = static_cast<int>(std::min<uint64_t>(length->value.bits(), maxObjectSize + 1));
    }
    tokens_.expect(TokenKind::RightBracket);
    return step;
}

// parameter-list: '(' ['void' | parameter {',' parameter} [',' '...'] | name {',' name}] ')'
Parser::Derivation Parser::parameterList() {
    Derivation step;
    step.kind = TypeKind::Function;
    step.location = tokens_.take().location;
    if (tokens_.accept(TokenKind::RightParen)) return step;

    const Scopes::Guard scope(scopes_, Scopes::Kind::Prototype);
    const bool startsWithName = tokens_.peek().isIdentifier() && !typedefType(tokens_.peek());
    step.isPrototyped =
        !startsWithName || !(tokens_.peek(1).is(TokenKind::Comma) || tokens_.peek(1).is(TokenKind::RightParen));
    do {
        Entity* entity = nullptr;
        if (!step.isPrototyped) {
            const Lexeme name = tokens_.expectIdentifier("the name of a parameter");
            entity = scopes_.newEntity(Entity::Kind::Variable, name.name, nullptr, name.location);
        } else if (!step.parameters.empty() && tokens_.accept(TokenKind::Ellipsis)) {
            step.isVariadic = true;
            break;
        } else {
            if (!tokens_.peek().name) tokens_.failExpecting("the type of a parameter");
            const Specifiers common = specifiers();
            const Declarator declared = declarator(common, Declarator::Naming::Optional);
            const bool isAlone = step.parameters.empty() && tokens_.peek().is(TokenKind::RightParen);
            if (declared.type->isVoid() && !declared.name && isAlone) break;
            entity = parameter(common, declared);
        }
        if (entity->name && scopes_.findInCurrent(entity->name)) {
            fail(entity->location, "there are two parameters named " + quoted(entity->name));
        }
        if (entity->name) scopes_.declare(entity);
        step.parameters.push_back(entity);
    } while (tokens_.accept(TokenKind::Comma));
    tokens_.expect(TokenKind::RightParen);
    return step;
}

Entity* Parser::parameter(const Specifiers& specifiers, const Declarator& declarator) {
    const Location where = declarator.name ? declarator.location : specifiers.location;
    if (specifiers.storage != Keyword::None && specifiers.storage != Keyword::Register) {
        fail(where, "the only storage class for a parameter is 'register'");
    }
    if (specifiers.isImplicitInt)
        diagnostics_.warning(Warning::ImplicitInt, where, "the parameter has no type, and becomes 'int'");
    const Type* type = declarator.type;
    if (type->isVoid()) fail(where, "a parameter cannot have the type 'void'");
    if (type->isArray()) type = types_.pointerTo(type->target);
    if (type->isFunction()) type = types_.pointerTo(type);
    Entity* entity = scopes_.newEntity(Entity::Kind::Variable, declarator.name, type, where);
    entity->isRegister = specifiers.storage == Keyword::Register;
    return entity;
}

const Type* Parser::checkedArray(const Type* element, int64_t length, Location where) {
    if (!element->isComplete()) fail(where, "an array cannot have elements of type " + quoted(element));
    if (length > maxObjectSize || length * element->size() > maxObjectSize) {
        fail(where, "the array is larger than " + std::to_string(maxObjectSize) + " bytes");
    }
    return types_.arrayOf(element, static_cast<int>(length));
}

const Type* Parser::derive(const Type* type, const Derivation& step) {
    checkComplexity(type->complexity, step.location, diagnostics_);
    if (step.kind == TypeKind::Pointer) return types_.qualified(types_.pointerTo(type), step.qualifiers);
    if (step.isVariable) fail(step.location, "variable-length arrays are not supported");
    if (step.kind == TypeKind::Array) return checkedArray(type, step.length, step.location);
    if (type->isArray() || type->isFunction()) fail(step.location, "a function cannot return " + quoted(type));
    if (!step.isPrototyped) return types_.unprototypedFunction(type);
    std::vector<const Type*> parameters;
    for (const Entity* entity : step.parameters) parameters.push_back(entity->type->unqualified);
    type = types_.function(type, std::move(parameters), step.isVariadic);
    checkComplexity(type->complexity, step.location, diagnostics_);
    return type;
}

// type-name: specifiers declarator
const Type* Parser::typeName() {
    return declarator(specifiersWithoutStorage("a type name"), Declarator::Naming::None).type;
}

}  // namespace elfc::parse
