// Declarations: what each declares, and how it agrees with those before it.
#include <utility>

#include "parse/parser.h"
#include "support/warnings.h"

namespace elfc::parse {

// declaration: specifiers [declarator ['=' initializer] {',' declarator ['=' initializer]}] ';' | static-assertion
void Parser::declaration() {
    const Lexeme& first = tokens_.peek();
    if (first.is(Keyword::StaticAssert)) return staticAssertion();
    if (first.is(Keyword::Asm)) return assembly();
    if (tokens_.accept(TokenKind::Semicolon)) return;
    if (first.keyword > Keyword::Unsupported ||
        !(first.name || first.is(TokenKind::Star) || first.is(TokenKind::LeftParen))) {
        tokens_.failExpecting("a declaration");
    }

    const Specifiers common = specifiers();
    if (scopes_.isAtFileScope() && (common.storage == Keyword::Auto || common.storage == Keyword::Register)) {
        diagnostics_.error(common.location, "'auto' and 'register' can be used only inside a function");
    }
    if (tokens_.accept(TokenKind::Semicolon)) return;
    bool isFirst = true;
    do {
        Declarator declared = declarator(common, Declarator::Naming::Required);
        const Lexeme& next = tokens_.peek();
        // Another compiler's keyword has been taken for the name.
        if (next.isIdentifier() && declared.name->text.starts_with("__") && !declared.isFunctionDeclarator)
            fail(declared.location, quoted(declared.name) + " is not supported");
        const bool isOldStyle =
            declared.isFunctionDeclarator && !declared.type->isPrototyped && !declared.parameters.empty();
        if (common.isImplicitInt && !(declared.isFunctionDeclarator && declared.name->text == "main")) {
            diagnostics_.warning(Warning::ImplicitInt, declared.location,
                                 quoted(declared.name) + " has no type, and becomes 'int'");
        }
        if (std::exchange(isFirst, false) && declared.isFunctionDeclarator &&
            (next.is(TokenKind::LeftBrace) || (isOldStyle && startsDeclaration()))) {
            return functionDefinition(common, declared);
        }
        declareOne(common, declared);
    } while (tokens_.accept(TokenKind::Comma));
    tokens_.expectSemicolon();
}

// static-assertion: '_Static_assert' '(' constant [',' string] ')' ';'
void Parser::staticAssertion() {
    const Location where = tokens_.take().location;
    tokens_.expect(TokenKind::LeftParen);
    const bool holds = !integerConstant("the condition of a static assertion")->isZero();
    const std::string message = tokens_.accept(TokenKind::Comma) ? ": " + stringText() : "";
    tokens_.expect(TokenKind::RightParen);
    tokens_.expectSemicolon();
    if (!holds) diagnostics_.error(where, "the static assertion fails" + message);
}

void Parser::declareOne(const Specifiers& specifiers, const Declarator& declarator) {
    const Keyword storage = specifiers.storage;
    const Location where = declarator.location;
    const bool isInBlock = !scopes_.isAtFileScope();
    const bool hasInitializer = tokens_.peek().is(TokenKind::Assign);
    if (hasInitializer &&
        (storage == Keyword::Typedef || declarator.type->isFunction() || (storage == Keyword::Extern && isInBlock))) {
        fail(where, quoted(declarator.name) + " cannot have an initialiser");
    }
    if (storage == Keyword::Typedef) {
        declareUnlinked(Entity::Kind::Typedef, declarator, specifiers.yields)->saysSigned = specifiers.saysSigned;
        if (Tag* tag = declarator.type->tag; tag && !tag->typedefName) tag->typedefName = declarator.name;
        return;
    }
    if (declarator.type->isVoid() && storage != Keyword::Extern) fail(where, "a variable cannot have the type 'void'");
    if (declarator.type->isFunction() || storage == Keyword::Extern || !isInBlock) {
        Entity* entity = declareLinked(specifiers, declarator, hasInitializer);
        if (entity->kind == Entity::Kind::Variable && (hasInitializer || storage != Keyword::Extern))
            defineStatic(*entity);
        return;
    }

    Entity& variable = *declareUnlinked(Entity::Kind::Variable, declarator, false);
    variable.storage = storage == Keyword::Static ? Entity::Storage::StaticLocal : Entity::Storage::Automatic;
    variable.isRegister = storage == Keyword::Register;
    if (!variable.type->isComplete() && !(variable.type->isArray() && hasInitializer)) {
        variable.type = basic(TypeKind::Int);
        emit().addVariable(variable);
        fail(where, quoted(variable.name) + " has the incomplete type " + quoted(declarator.type));
    }
    return storage == Keyword::Static ? defineStatic(variable) : defineAutomatic(variable);
}

void Parser::reportRedeclared(const Entity& earlier, Location where, const std::string& cause) {
    diagnostics_.error(where, quoted(earlier.name) + " " + cause);
    if (earlier.location.known()) diagnostics_.note(earlier.location, "the earlier declaration is here");
}

bool Parser::isBuiltIn(const Entity& entity) const {
    return !entity.location.known() || sources_.file(entity.location).isBuiltIn;
}

// Whether a declaration that conflicts with `earlier` takes its place.
bool Parser::givesWay(const Entity& earlier, Location where) {
    if (earlier.yields) return true;
    if (!isBuiltIn(earlier)) return false;
    diagnostics_.warning(Warning::LibraryRedeclaration, where,
                         quoted(earlier.name) + " replaces the standard library's declaration");
    return true;
}

Entity* Parser::declareUnlinked(Entity::Kind kind, const Declarator& declarator, bool yields) {
    Entity* entity = scopes_.newEntity(kind, declarator.name, declarator.type, declarator.location);
    entity->attributes = declarator.attributes;
    entity->yields = yields;
    if (!yields && scopes_.isAtFileScope()) preprocessor_.macros().claim(declarator.name);
    if (const Entity* earlier = scopes_.findInCurrent(declarator.name)) {
        const bool repeatsTypedef =
            kind == Entity::Kind::Typedef && earlier->kind == kind && areCompatible(earlier->type, entity->type);
        if (yields || repeatsTypedef) return entity;
        if (isBuiltIn(*entity) && scopes_.isAtFileScope()) return entity;
        if (!givesWay(*earlier, entity->location)) reportRedeclared(*earlier, entity->location, "is declared twice");
    }
    scopes_.declare(entity);
    return entity;
}

Entity* Parser::declareLinked(const Specifiers& specifiers, const Declarator& declarator, bool isDefinition) {
    const Name* name = declarator.name;
    const Location where = declarator.location;
    const Entity::Kind kind = declarator.type->isFunction() ? Entity::Kind::Function : Entity::Kind::Variable;
    const bool isStatic = specifiers.storage == Keyword::Static;
    if (!specifiers.yields) preprocessor_.macros().claim(name);

    Entity* earlier = scopes_.findInCurrent(name);
    if (!earlier) earlier = scopes_.linked(name);
    bool isVisible = true;
    bool takesOverUses = false;
    if (earlier) {
        const bool agrees = earlier->hasLinkage() && earlier->kind == kind && agreesWith(*earlier, declarator.type);
        const bool isDefinedTwice = isDefinition && earlier->isDefined;
        const bool isOwnVersion =
            isStatic || isDefinition || (kind == Entity::Kind::Variable && specifiers.storage != Keyword::Extern);
        const bool isFromLibrary = sources_.file(where).isBuiltIn && !isBuiltIn(*earlier) && !earlier->isImplicit;
        if (isFromLibrary && (!agrees || isDefinedTwice)) {
            isVisible = false;
        } else if (specifiers.yields && !earlier->yields && (!agrees || isOwnVersion || earlier->isDefined)) {
            isVisible = false;
        } else if (earlier->yields && !specifiers.yields && (isOwnVersion || !agrees)) {
            takesOverUses = agrees;
        } else if (agrees && !isDefinedTwice) {
            mergeDeclaration(*earlier, specifiers, declarator);
            return earlier;
        } else if (earlier->isImplicit && kind == Entity::Kind::Function && !declarator.type->target->isRecord()) {
            diagnostics_.warning(Warning::ImplicitFunctionDeclaration, where,
                                 quoted(name) + " does not return 'int', as its earlier call assumed");
            earlier->type = declarator.type;
            mergeDeclaration(*earlier, specifiers, declarator);
            return earlier;
        } else if (!givesWay(*earlier, where)) {
            reportRedeclared(*earlier, where,
                             agrees ? "is defined twice"
                                    : "is declared as " + quoted(declarator.type) + ", and earlier as " +
                                          (earlier->hasLinkage() ? quoted(earlier->type) : "something else"));
        }
    }

    Entity* entity = scopes_.newEntity(kind, name, declarator.type, where);
    entity->storage = isStatic ? Entity::Storage::Internal : Entity::Storage::External;
    entity->yields = specifiers.yields;
    entity->attributes = declarator.attributes;
    if (!isVisible) return entity;
    if (takesOverUses) earlier->replacement = entity;
    entity->attributes.returnsTwice |= name->text == "setjmp" && !isStatic;
    scopes_.linked(name) = entity;
    mergeDeclaration(*entity, specifiers, declarator);
    return entity;
}

void Parser::mergeDeclaration(Entity& entity, const Specifiers& specifiers, const Declarator& declarator) {
    checkRoutineAgrees(entity, declarator);
    if (specifiers.storage == Keyword::Static && entity.storage == Entity::Storage::External) {
        if (!entity.isImplicit && !isBuiltIn(entity)) {
            diagnostics_.warning(Warning::StaticAfterExtern, declarator.location,
                                 quoted(entity.name) + " is static, but an earlier declaration is not");
        }
        entity.storage = Entity::Storage::Internal;
        entity.attributes = {};
        if (entity.symbol) entity.symbol->linkage = ir::Linkage::Internal;
    }
    entity.type = types_.composite(entity.type, declarator.type);
    entity.attributes.add(declarator.attributes);
    entity.isImplicit = false;
    if (scopes_.isAtFileScope())
        entity.hasExternalVersion |= !specifiers.isInline || specifiers.storage == Keyword::Extern;
    scopes_.declare(&entity);
}

// A function that is called without a declaration, which C89 allows.
Entity* Parser::declareImplicitly(const Name* name, Location where) {
    Entity*& entity = scopes_.linked(name);
    if (entity && entity->kind == Entity::Kind::Function) return entity;
    const Type* result = libraryResult(name->text);
    entity = scopes_.newEntity(Entity::Kind::Function, name,
                               types_.unprototypedFunction(result ? result : basic(TypeKind::Int)), where);
    entity->storage = Entity::Storage::External;
    entity->isImplicit = true;
    entity->attributes.returnsTwice = name->text == "setjmp";
    return entity;
}

void Parser::noteConstantValue(Entity& variable, const Initializer& initializer) {
    if (variable.type->qualifiers != Qualifiers{true, false} || !variable.type->isScalar()) return;
    if (initializer.parts.size() != 1 || !initializer.parts[0].value || !isStaticValue(initializer.parts[0])) return;
    variable.value = initializer.parts[0].value->value;
}

void Parser::defineStatic(Entity& variable) {
    const bool hasInitializer = tokens_.accept(TokenKind::Assign);
    if (variable.isDefined) return;
    ir::Global& global = *symbols_.define(variable)->asGlobal();
    variable.awaitsValue = !hasInitializer && !variable.mayBeSet;
    if (!hasInitializer) return;

    variable.isDefined = true;
    const Override isStatic(isInStaticInitializer_, true);
    const Override constant(operators_.readsConstVariables, true);
    const Initializer parsed = initializer(variable.type);
    initializeStatic(global, variable.type, parsed);
    global.isConstant &= !variable.mayBeSet;
    if (global.isConstant) noteConstantValue(variable, parsed);
}

void Parser::defineAutomatic(Entity& variable) {
    emit().addVariable(variable);
    variable.awaitsValue = !tokens_.accept(TokenKind::Assign);
    if (variable.awaitsValue) return emit().leaveUnset(variable);

    Initializer parsed = initializer(variable.type);
    if (parsed.end > variable.type->size()) {
        fail(variable.location, "only a static variable can initialise a flexible array member");
    }
    variable.symbol->asLocal()->size = variable.type->size();
    noteConstantValue(variable, parsed);
    Expr* tree = operators_.initialize(operators_.variable(variable, variable.symbol, variable.location),
                                       std::move(parsed.parts));
    if (options_.dumps.trees) printTree(*options_.dumps.trees, *tree);
    emit().discard(tree);
}

}  // namespace elfc::parse
