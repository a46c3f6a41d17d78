// The grammar of expressions.
#include <utility>

#include "parse/parser.h"
#include "support/warnings.h"

namespace elfc::parse {

// An expression that is part of a statement.
Expr* Parser::fullExpression() {
    Expr* tree = operators_.value(expression());
    if (options_.dumps.trees && !sources_.file(tree->location).isBuiltIn) printTree(*options_.dumps.trees, *tree);
    return tree;
}

// expression: assignment {',' assignment}
Expr* Parser::expression() {
    Expr* tree = assignment();
    while (tokens_.accept(TokenKind::Comma)) tree = operators_.sequence(tree, assignment());
    return tree;
}

// assignment: conditional [assignment-operator assignment]
Expr* Parser::assignment() {
    Expr* target = conditional();
    if (tokens_.peek().kind < TokenKind::Assign) return target;
    const auto nesting = nest();
    Token op = tokens_.take();
    if (op.is(TokenKind::Assign)) return operators_.assign(target, assignment(), op.location);
    op.kind = static_cast<TokenKind>(static_cast<int>(op.kind) - static_cast<int>(TokenKind::PlusAssign) +
                                     static_cast<int>(TokenKind::Plus));
    return operators_.update(op, target, assignment(), false);
}

// conditional: binary ['?' [expression] ':' conditional]
Expr* Parser::conditional() {
    Expr* test = binary(1);
    if (!tokens_.peek().is(TokenKind::Question)) return test;
    const auto nesting = nest();
    const Location where = tokens_.take().location;
    Expr* ifTrue = tokens_.peek().is(TokenKind::Colon) ? operators_.shared(operators_.value(test)) : nullptr;
    test = operators_.condition(ifTrue ? ifTrue : test);
    const bool wasUnevaluated = operators_.isUnevaluated;
    const Override unevaluated(operators_.isUnevaluated, wasUnevaluated || test->isZero());
    if (!ifTrue) ifTrue = expression();
    tokens_.expect(TokenKind::Colon);
    operators_.isUnevaluated = wasUnevaluated || (test->isNumber() && !test->isZero());
    return operators_.conditional(test, ifTrue, conditional(), where);
}

Expr* Parser::integerConstant(const char* role) {
    const Location where = tokens_.peek().location;
    const Override constant(operators_.readsConstVariables, true);
    Expr* tree = operators_.value(conditional());
    if (!tree->isInteger()) fail(where, std::string(role) + " must be an integer constant");
    return tree;
}

// binary: unary {binary-operator binary}, by precedence
Expr* Parser::binary(int lowestPrecedence) {
    Expr* left = unary();
    while (precedence(tokens_.peek().kind) >= lowestPrecedence) {
        const Token op = tokens_.take();
        const bool isSkipped =
            left->isInteger() && op.is(left->isZero() ? TokenKind::LogicalAnd : TokenKind::LogicalOr);
        const Override unevaluated(operators_.isUnevaluated, operators_.isUnevaluated || isSkipped);
        left = operators_.binary(op, left, binary(precedence(op.kind) + 1));
    }
    return left;
}

// unary: postfix | unary-operator unary | '(' type-name ')' unary | ('sizeof' | '_Alignof') operand-type
Expr* Parser::unary() {
    const auto nesting = nest();
    const Location where = tokens_.peek().location;
    switch (tokens_.peek().kind) {
    case TokenKind::Ampersand:
        tokens_.take();
        if (isForwardName(tokens_.peek()) && !tokens_.peek(1).is(TokenKind::LeftBracket) &&
            !tokens_.peek(1).is(TokenKind::Dot))
            return forwardAddress(true);
        return operators_.addressOf(unary(), where);
    case TokenKind::Star: tokens_.take(); return operators_.dereference(unary(), where);
    case TokenKind::LogicalAnd: fail(where, "the address of a label is not supported");
    case TokenKind::Hash:
        // SDCC skips it, so that one macro can hold a constant for both C and assembly.
        if (!followsSdcc()) break;
        tokens_.take();
        return unary();
    case TokenKind::Plus:
    case TokenKind::Minus:
    case TokenKind::Tilde:
    case TokenKind::Bang: {
        const Token op = tokens_.take();
        return operators_.unary(op, unary());
    }
    case TokenKind::Increment:
    case TokenKind::Decrement: {
        const Token op = tokens_.take();
        return increment(op, unary(), false);
    }
    default: break;
    }
    if (tokens_.accept(Keyword::Sizeof)) {
        const Type* type = operandType();
        const bool countsAsByte = type->isVoid() || type->isFunction();
        if (!type->isComplete() && !countsAsByte) fail(where, "the incomplete type " + quoted(type) + " has no size");
        return operators_.integer(TypeKind::UnsignedInt, countsAsByte ? 1 : type->size(), where);
    }
    if (tokens_.accept(Keyword::Alignof)) {
        operandType();
        return operators_.integer(TypeKind::UnsignedInt, 1, where);
    }
    const Type* type = parenthesisedType();
    if (!type) return postfix(primary());
    if (tokens_.peek().is(TokenKind::LeftBrace)) return postfix(compoundLiteral(type, where));
    return followsSdcc() ? castAsSdcc(unary(), type, where) : operators_.cast(unary(), type, where);
}

// '(' type-name ')', or null if that does not come next
const Type* Parser::parenthesisedType() {
    if (!tokens_.peek().is(TokenKind::LeftParen) || !startsTypeName(tokens_.peek(1))) return nullptr;
    tokens_.take();
    const Type* type = typeName();
    tokens_.expect(TokenKind::RightParen);
    return type;
}

Expr* Parser::increment(Token op, Expr* operand, bool givesOldValue) {
    op.kind = op.is(TokenKind::Increment) ? TokenKind::Plus : TokenKind::Minus;
    return operators_.update(op, operand, operators_.integer(TypeKind::Int, 1, op.location), givesOldValue);
}

// operand-type: '(' type-name ')' | unary
const Type* Parser::operandType() {
    const Location where = tokens_.peek().location;
    const Override unevaluated(operators_.isUnevaluated, true);
    if (const Type* type = parenthesisedType()) {
        return tokens_.peek().is(TokenKind::LeftBrace) ? postfix(compoundLiteral(type, where))->type : type;
    }
    const Expr* operand = unary();
    if (operand->is(Expr::Kind::Object) && operand->bits.count != 0) fail(where, "a bit-field has no size in bytes");
    return operand->type;
}

// postfix: primary {'[' expression ']' | arguments | ('.' | '->') name | '++' | '--'}
Expr* Parser::postfix(Expr* operand) {
    for (;;) {
        const Location where = tokens_.peek().location;
        switch (tokens_.peek().kind) {
        case TokenKind::LeftBracket:
            tokens_.take();
            operand = operators_.subscript(operand, expression(), where);
            tokens_.expect(TokenKind::RightBracket);
            break;
        case TokenKind::LeftParen: {
            const std::vector<Expr*> list = arguments();
            // The built-in library takes whole words.
            if (operand->entity && isBuiltIn(*operand->entity))
                for (Expr* argument : list) argument->isUnpromoted = false;
            operand = operators_.call(operand, list, operand->location);
            break;
        }
        case TokenKind::Arrow: operand = operators_.dereference(operand, where); [[fallthrough]];
        case TokenKind::Dot:
            tokens_.take();
            operand = operators_.member(operand, tokens_.expectIdentifier("the name of a member"));
            break;
        case TokenKind::Increment:
        case TokenKind::Decrement: operand = increment(tokens_.take(), operand, true); break;
        default: return operand;
        }
    }
}

// arguments: '(' [assignment {',' assignment}] ')'
std::vector<Expr*> Parser::arguments() {
    tokens_.expect(TokenKind::LeftParen);
    std::vector<Expr*> list;
    if (tokens_.accept(TokenKind::RightParen)) return list;
    do {
        list.push_back(assignment());
    } while (tokens_.accept(TokenKind::Comma));
    tokens_.expect(TokenKind::RightParen);
    return list;
}

// primary: name | number | character | string | generic-selection | '(' expression ')' | '(' block ')'
Expr* Parser::primary() {
    const Lexeme& token = tokens_.peek();
    if (isForwardName(token) && !tokens_.peek(1).is(TokenKind::LeftParen)) return forwardAddress(false);
    if (token.isIdentifier()) return identifier();
    if (token.is(TokenKind::Number)) return number(tokens_.take());
    if (token.is(TokenKind::Character)) return character(tokens_.take());
    if (token.is(TokenKind::String) || token.is(Keyword::FunctionName)) return stringLiteral();
    if (token.is(Keyword::Generic)) return genericSelection();
    if (!token.is(TokenKind::LeftParen)) tokens_.failExpecting("an expression");
    const Location where = tokens_.take().location;
    Expr* inner = tokens_.peek().is(TokenKind::LeftBrace) ? statementExpression(where) : expression();
    tokens_.expect(TokenKind::RightParen);
    return inner;
}

Expr* Parser::identifier() {
    const Lexeme token = tokens_.take();
    const Location where = token.location;
    Entity* entity = scopes_.find(token.name);
    if (!entity && tokens_.peek().is(TokenKind::LeftParen)) {
        if (token.text.starts_with("__builtin_")) return builtin(token);
        if (!scopes_.linked(token.name) && operators_.sdcc.warnsOf(SdccWarning::ImplicitDeclaration))
            diagnostics_.warning(Warning::ImplicitFunctionDeclaration, where,
                                 "function " + quoted(token.name) + " is not declared");
        entity = declareImplicitly(token.name, where);
    }
    if (!entity) entity = scopes_.linked(token.name);
    if (!entity || !entity->type ||
        (!entity->isImplicit && !scopes_.find(token.name) && entity->kind != Entity::Kind::Function)) {
        if (reportedUndeclared_.insert(token.name).second)
            diagnostics_.error(where, quoted(token.name) + " is not declared");
        throw Abandoned{};
    }
    if (entity->kind == Entity::Kind::Typedef)
        fail(where, "expected an expression, but " + quoted(token.name) + " is a type");
    if (entity->kind == Entity::Kind::Enumerator) return operators_.constant(entity->type, *entity->value, where);
    // A parameter of a prototype has no storage, but the parameters after it may ask for its size.
    if (entity->storage == Entity::Storage::None) {
        return operators_.object(operators_.operation(ir::Op::StackPointer, types_.pointerTo(entity->type), where, {}),
                                 entity->type);
    }
    return operators_.variable(*entity, entity->isInVariadicArea ? nullptr : symbols_.of(*entity), where);
}

// generic-selection: '_Generic' '(' assignment {',' (type-name | 'default') ':' assignment} ')'
Expr* Parser::genericSelection() {
    const Location where = tokens_.take().location;
    tokens_.expect(TokenKind::LeftParen);
    const bool wasUnevaluated = operators_.isUnevaluated;
    const Override unevaluated(operators_.isUnevaluated, true);
    const Type* type = operators_.value(assignment())->type;
    Expr* chosen = nullptr;
    Expr* fallback = nullptr;
    while (tokens_.accept(TokenKind::Comma)) {
        const Location at = tokens_.peek().location;
        const bool isDefault = tokens_.accept(Keyword::Default);
        const bool matches = !isDefault && areCompatible(typeName(), type, Strictness::Exact);
        if ((isDefault && fallback) || (matches && chosen)) fail(at, "'_Generic' has two choices for one type");
        tokens_.expect(TokenKind::Colon);
        operators_.isUnevaluated = wasUnevaluated || !matches;
        Expr* choice = assignment();
        if (isDefault) fallback = choice;
        if (matches) chosen = choice;
    }
    tokens_.expect(TokenKind::RightParen);
    if (!chosen && !fallback) fail(where, "'_Generic' has no choice for " + quoted(type));
    return chosen ? chosen : fallback;
}

}  // namespace elfc::parse
