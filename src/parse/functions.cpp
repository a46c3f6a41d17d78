// Function definitions.
#include <algorithm>
#include <ostream>
#include <unordered_map>

#include "parse/parser.h"
#include "support/warnings.h"

namespace elfc::parse {

// function-definition: specifiers declarator {declaration} '{' block-items '}'
void Parser::functionDefinition(const Specifiers& specifiers, Declarator& declarator) {
    const Location where = declarator.location;
    if (function_) fail(where, "functions cannot be defined inside a function; a '}' may be missing before this");
    if (specifiers.storage == Keyword::Typedef) fail(where, "a typedef cannot have a body");
    if (!declarator.type->isPrototyped) oldStyleParameters(declarator);
    Entity& entity = *declareLinked(specifiers, declarator, true);
    if (entity.attributes.routine) fail(where, "a '__routine' is assembly, and so cannot have a body");
    const Type* result = entity.type->target;
    if (!result->isVoid() && !result->isComplete()) fail(where, "the result has the incomplete type " + quoted(result));
    const std::vector<const Type*> passed = passedTypes(entity, declarator);

    if (!entity.type->isPrototyped) {
        entity.undeclaredParameters.insert(entity.undeclaredParameters.end(), passed.begin(), passed.end());
        entity.oldStyleType = types_.function(result, passed, false);
    }

    entity.location = where;
    entity.isDefined = true;
    entity.isExternInline = specifiers.isInline && specifiers.storage == Keyword::Extern;
    if (symbols_.of(entity)->asFunction()->hasBody()) {
        if (!diagnostics_.failed())
            fail(where, "another function already has the link name '" + entity.symbol->name + "'");
        entity.storage = Entity::Storage::Internal;
        entity.symbol = nullptr;
    }
    FunctionState state(entity, *symbols_.define(entity)->asFunction(), symbols_, diagnostics_);
    state.hasImplicitResult = specifiers.isImplicitInt;
    const Override current(function_, &state);
    const Scopes::Guard scope(scopes_);
    for (Entity* parameter : declarator.parameters) {
        parameter->storage = Entity::Storage::Automatic;
        if (parameter->name) scopes_.declare(parameter);
    }
    emit().receiveParameters(declarator.parameters, passed);
    if (entity.attributes.isCritical && entity.attributes.hardware.role == ir::Hardware::Role::Ordinary)
        emit().outermostCritical = emit().enterCritical();
    // With a monitor ROM, R1 must point to its breakpoint handler.
    if (entity.isMain() && !options_.debugInfo &&
        preprocessor_.macros().find(preprocessor_.names().get("BRKPT_ADDR"))) {
        emit().assembly("#ifdef BRKPT_ADDR\n        load r1,BRKPT_ADDR\n#endif");
    }

    const size_t firstEntity = scopes_.entities().size();
    const bool hadFailed = diagnostics_.failed();
    reportedUndeclared_.clear();
    tokens_.expect(TokenKind::LeftBrace);
    const Location end = blockItems();
    if (hadFailed || !diagnostics_.failed()) checkLabels();
    if (diagnostics_.failed()) return;
    emit().finish(end, !specifiers.isImplicitInt && operators_.sdcc.warnsOf(SdccWarning::MissingResult));

    if (std::ostream* out = options_.dumps.localSymbols; out && !sources_.file(where).isBuiltIn) {
        *out << entity.name->text << ":\n";
        for (const Entity* parameter : declarator.parameters) {
            if (parameter->name)
                *out << "    parameter " << parameter->name->text << " : " << describe(parameter->type) << '\n';
        }
        dumpSymbols(*out, firstEntity, true);
    }
}

// The declarations between an old-style list of names and the body.
void Parser::oldStyleParameters(Declarator& declarator) {
    std::unordered_map<const Name*, Entity**> slots;
    for (Entity*& listed : declarator.parameters) slots[listed->name] = &listed;
    const Scopes::Guard scope(scopes_, Scopes::Kind::Prototype);
    while (!tokens_.peek().is(TokenKind::LeftBrace)) {
        if (!startsDeclaration()) tokens_.failExpecting("the declaration of a parameter, or '{'");
        const Specifiers common = specifiers();
        do {
            const Declarator declared = this->declarator(common, Declarator::Naming::Required);
            const auto slot = slots.find(declared.name);
            if (slot == slots.end())
                fail(declared.location, quoted(declared.name) + " is not in the list of parameters");
            Entity*& listed = *slot->second;
            if (listed->type) fail(declared.location, "parameter " + quoted(declared.name) + " is declared twice");
            listed = parameter(common, declared);
            scopes_.declare(listed);
        } while (tokens_.accept(TokenKind::Comma));
        tokens_.expectSemicolon();
    }
    for (Entity* listed : declarator.parameters) {
        if (!listed->type) listed->type = basic(TypeKind::Int);
    }
}

// An old-style parameter arrives promoted, unless an earlier prototype says how it arrives.
std::vector<const Type*> Parser::passedTypes(const Entity& function, const Declarator& declarator) {
    const Type* type = function.type;
    const auto mismatch = [&] {
        fail(declarator.location, "the parameters do not match the prototype " + quoted(type));
    };
    if (type->isPrototyped && type->parameters.size() != declarator.parameters.size()) mismatch();
    std::vector<const Type*> passed;
    for (const Entity* parameter : declarator.parameters) {
        if (!parameter->type->isComplete()) {
            fail(parameter->location, "the parameter has the incomplete type " + quoted(parameter->type));
        }
        const Type* promoted = types_.promotedArgument(parameter->type);
        const Type* given = type->isPrototyped ? type->parameters[passed.size()] : promoted;
        if (!areCompatible(given, parameter->type) && !areCompatible(given, promoted)) mismatch();
        passed.push_back(given);
    }
    return passed;
}

void Parser::checkLabels() {
    for (const auto& [name, label] : function_->labels) {
        if (!label.definition.known()) diagnostics_.error(label.firstUse, "label '" + name + "' is not defined");
        if (label.loop && label.firstGoto != 0 &&
            (label.firstGoto <= label.loop->begin || label.lastGoto > label.loop->end)) {
            diagnostics_.warning(Warning::GotoIntoLoop, label.definition,
                                 "a 'goto' enters the loop at label '" + name + "'");
        }
    }
}

}  // namespace elfc::parse
