// Statements and labels.
#include <iterator>
#include <utility>

#include "parse/parser.h"
#include "support/warnings.h"

namespace elfc::parse {

// block-items: {block-item} '}'
// Gives the place of the closing brace.
Location Parser::blockItems() {
    for (pragmas(); !tokens_.peek().is(TokenKind::RightBrace); pragmas()) {
        if (tokens_.peek().is(TokenKind::End)) tokens_.failExpecting("'}'");
        recovering(&Parser::blockItem);
    }
    return tokens_.take().location;
}

// block-item: {label} (declaration | statement)
void Parser::blockItem() {
    if (labels() && tokens_.peek().is(TokenKind::RightBrace)) return;
    if (startsDeclaration()) return declaration();
    unlabelledStatement(tokens_.depth().braces == valueBlockDepth_);
}

// GNU C's `({ ... })`. Its statements are emitted at once, into blocks that the tree links in when it is emitted.
Expr* Parser::statementExpression(Location where) {
    if (!function_) fail(where, "a block inside an expression needs a function around it");
    Expr* result = operators_.node(Expr::Kind::Statements, basic(TypeKind::Void), where);
    const Scopes::Guard scope(scopes_);
    tokens_.expect(TokenKind::LeftBrace);
    const Override value(blockValue_, result);
    const Override depth(valueBlockDepth_, std::optional(tokens_.depth().braces));
    const Override constant(operators_.readsConstVariables, false);
    const Override isStatic(isInStaticInitializer_, false);
    ir::Block* outer = emit().suspend();
    emit().begin(result->entry = emit().newBlock());
    blockItems();
    result->exit = emit().suspend();
    emit().resume(outer);
    return result;
}

// statement: {label} unlabelled-statement
void Parser::statement() {
    pragmas();
    labels();
    unlabelledStatement(false);
}

Parser::Label& Parser::label(const Lexeme& name) {
    Label& found = function_->labels[name.name->text];
    if (!found.block) {
        found.block = emit().newBlock();
        found.firstUse = name.location;
    }
    return found;
}

// label: name ':' | case-label. Tells whether there was any.
bool Parser::labels() {
    for (bool found = false;; found = true, pragmas()) {
        const Lexeme token = tokens_.peek();
        if (token.is(Keyword::Case) || token.is(Keyword::Default)) {
            caseLabel();
            continue;
        }
        if (!token.isIdentifier()) return found;
        if (!tokens_.peek(1, typedefType(token) ? Context::NewName : Context::Anywhere).is(TokenKind::Colon))
            return found;
        Label& defined = label(tokens_.take());
        tokens_.take();
        if (defined.definition.known()) {
            diagnostics_.error(token.location, "label " + quoted(token.name) + " is defined twice");
            continue;
        }
        defined.definition = token.location;
        defined.loop = function_->innermostLoop;
        emit().begin(defined.block);
    }
}

// case-label: ('case' constant ['...' constant] | 'default') ':'
void Parser::caseLabel() {
    const Lexeme keyword = tokens_.take();
    const Location where = keyword.location;
    Switch* state = function_->innermostSwitch;
    if (!state) fail(where, "'" + std::string(keyword.text) + "' is not inside a switch");
    ir::Block* block = emit().newBlock();
    if (keyword.is(Keyword::Default)) {
        if (state->otherwise) diagnostics_.error(where, "the switch has two 'default' labels");
        state->otherwise = block;
    } else {
        const auto bound = [&] {
            return operators_.assignable(integerConstant("a case"), state->type, "in the case")->value.bits();
        };
        const uint64_t low = bound();
        const uint64_t high = tokens_.accept(TokenKind::Ellipsis) ? bound() : low;
        const uint64_t bias = state->type->isSigned() ? ir::signBitOf(state->type->width()) : 0;
        const auto after = state->cases.upper_bound(high ^ bias);
        if ((high ^ bias) < (low ^ bias)) {
            diagnostics_.warning(Warning::EmptyCaseRange, where, "the range of the case is empty");
        } else if (after != state->cases.begin() && (std::prev(after)->second.high ^ bias) >= (low ^ bias)) {
            diagnostics_.error(where, "the switch already has a case with this value");
        } else {
            state->cases[low ^ bias] = {low, high, block};
        }
    }
    tokens_.expect(TokenKind::Colon);
    emit().begin(block);
}

// `mayGiveValue` is set for a statement that stands directly in a statement expression.
void Parser::unlabelledStatement(bool mayGiveValue) {
    const auto nesting = nest();
    emit().locate(tokens_.peek().location);
    switch (tokens_.peek().keyword) {
    case Keyword::If: return ifStatement();
    case Keyword::Switch: return switchStatement();
    case Keyword::While: return whileStatement();
    case Keyword::Do: return doStatement();
    case Keyword::For: return forStatement();
    case Keyword::Goto:
    case Keyword::Break:
    case Keyword::Continue: return jumpStatement();
    case Keyword::Return: return returnStatement();
    case Keyword::Asm: return assembly();
    case Keyword::Critical: return criticalStatement();
    case Keyword::Else: fail(tokens_.peek().location, "'else' has no 'if'");
    default: break;
    }
    if (tokens_.accept(TokenKind::Semicolon)) return;
    if (tokens_.accept(TokenKind::LeftBrace)) {
        const Scopes::Guard scope(scopes_);
        blockItems();
        return;
    }
    Expr* tree = fullExpression();
    tokens_.expectSemicolon();
    if (!mayGiveValue || !tokens_.peek().is(TokenKind::RightBrace)) return emit().discard(tree);
    blockValue_->type = tree->type;
    blockValue_->value = emit().value(tree);
}

Expr* Parser::parenthesisedCondition() {
    tokens_.expect(TokenKind::LeftParen);
    Expr* test = operators_.condition(fullExpression());
    tokens_.expect(TokenKind::RightParen);
    return test;
}

// if-statement: 'if' '(' expression ')' statement ['else' statement]; a chain of `else if` is one loop
void Parser::ifStatement() {
    const Scopes::Guard scope(scopes_);
    const Override restored(operators_.isUnevaluated, operators_.isUnevaluated);
    ir::Block* end = emit().newBlock();
    tokens_.take();
    for (;;) {
        const size_t mark = operators_.treeMark();
        Expr* test = parenthesisedCondition();
        const bool skipsThen = operators_.isUnevaluated || test->isZero();
        const bool skipsElse = operators_.isUnevaluated || (test->isNumber() && !test->isZero());
        ir::Block* then = emit().newBlock();
        ir::Block* otherwise = emit().newBlock();
        emit().branch(test, then, otherwise);
        emit().begin(then);
        operators_.isUnevaluated = skipsThen;
        statement();
        operators_.isUnevaluated = skipsElse;
        operators_.freeTrees(mark);

        const bool hasElse = tokens_.accept(Keyword::Else);
        if (hasElse) emit().jump(end);
        emit().begin(otherwise);
        if (hasElse && tokens_.accept(Keyword::If)) continue;
        if (hasElse) statement();
        break;
    }
    if (!end->predecessors().empty()) emit().begin(end);
}

// switch-statement: 'switch' '(' expression ')' statement
void Parser::switchStatement() {
    const Scopes::Guard scope(scopes_);
    const Location where = tokens_.take().location;
    tokens_.expect(TokenKind::LeftParen);
    Expr* selector = operators_.promoted(fullExpression());
    if (!selector->type->isInteger()) fail(where, "a switch needs an integer, not " + quoted(selector->type));
    tokens_.expect(TokenKind::RightParen);
    const ir::Value value = emit().value(selector);
    ir::Block* head = emit().suspend();
    ir::Block* end = emit().newBlock();

    Switch state;
    state.type = selector->type;
    const Override innermost(function_->innermostSwitch, &state);
    const Override breakTarget(function_->breakTarget, end);
    statement();
    emit().jump(end);
    std::vector<SwitchCase> cases;
    for (const auto& entry : state.cases) cases.push_back(entry.second);
    emit().locate(where);
    emit().dispatch(head, value, cases, state.otherwise ? state.otherwise : end);
    emit().begin(end);
}

void Parser::loopBody(ir::Block* breakTarget, ir::Block* continueTarget) {
    const Override breaking(function_->breakTarget, breakTarget);
    const Override continuing(function_->continueTarget, continueTarget);
    TokenRange& body = function_->loopBodies.emplace_back();
    const Override innermost(function_->innermostLoop, &body);
    body.begin = tokens_.takenCount();
    statement();
    body.end = tokens_.takenCount();
}

// while-statement: 'while' '(' expression ')' statement
void Parser::whileStatement() {
    const Scopes::Guard scope(scopes_);
    tokens_.take();
    ir::Block* test = emit().newBlock();
    ir::Block* body = emit().newBlock();
    ir::Block* end = emit().newBlock();
    emit().begin(test);
    emit().branch(parenthesisedCondition(), body, end);
    emit().begin(body);
    loopBody(end, test);
    emit().jump(test);
    emit().begin(end);
}

// do-statement: 'do' statement 'while' '(' expression ')' ';'
void Parser::doStatement() {
    const Scopes::Guard scope(scopes_);
    tokens_.take();
    ir::Block* body = emit().newBlock();
    ir::Block* test = emit().newBlock();
    ir::Block* end = emit().newBlock();
    emit().begin(body);
    loopBody(end, test);
    if (!tokens_.accept(Keyword::While)) tokens_.failExpecting("'while'");
    emit().begin(test);
    emit().branch(parenthesisedCondition(), body, end);
    tokens_.expectSemicolon();
    emit().begin(end);
}

// for-statement: 'for' '(' (declaration | [expression] ';') [expression] ';' [expression] ')' statement
void Parser::forStatement() {
    const Scopes::Guard scope(scopes_);
    tokens_.take();
    tokens_.expect(TokenKind::LeftParen);
    const auto optionalExpression = [&](TokenKind terminator) {
        Expr* tree = tokens_.peek().is(terminator) ? nullptr : fullExpression();
        tokens_.expect(terminator);
        return tree;
    };
    if (startsDeclaration()) {
        declaration();
    } else if (Expr* start = optionalExpression(TokenKind::Semicolon)) {
        emit().discard(start);
    }

    ir::Block* test = emit().newBlock();
    ir::Block* body = emit().newBlock();
    ir::Block* next = emit().newBlock();
    ir::Block* end = emit().newBlock();
    emit().begin(test);
    if (Expr* condition = optionalExpression(TokenKind::Semicolon))
        emit().branch(operators_.condition(condition), body, end);
    Expr* step = optionalExpression(TokenKind::RightParen);
    emit().begin(body);
    loopBody(end, next);
    emit().begin(next);
    if (step) emit().discard(step);
    emit().jump(test);
    emit().begin(end);
}

// jump-statement: ('goto' name | 'break' | 'continue') ';'
void Parser::jumpStatement() {
    const Lexeme keyword = tokens_.take();
    ir::Block* target = keyword.is(Keyword::Break) ? function_->breakTarget : function_->continueTarget;
    if (keyword.is(Keyword::Goto)) {
        if (tokens_.peek().is(TokenKind::Star)) fail(keyword.location, "a computed 'goto' is not supported");
        Label& named = label(tokens_.expectIdentifier("a label"));
        named.lastGoto = tokens_.takenCount();
        if (named.firstGoto == 0) named.firstGoto = named.lastGoto;
        target = named.block;
    }
    if (!target) {
        fail(keyword.location, keyword.is(Keyword::Break) ? "'break' is not inside a loop or a switch"
                                                          : "'continue' is not inside a loop");
    }
    tokens_.expectSemicolon();
    emit().jump(target);
}

// return-statement: 'return' [expression] ';'
void Parser::returnStatement() {
    const Location where = tokens_.take().location;
    const Entity& function = function_->entity;
    const Type* type = function.type->target;
    Expr* result = tokens_.peek().is(TokenKind::Semicolon) ? nullptr : fullExpression();
    if (result && type->isVoid()) {
        if (!result->type->isVoid())
            diagnostics_.warning(Warning::ReturnType, where, quoted(function.name) + " is void, so the value is lost");
        emit().discard(std::exchange(result, nullptr));
    } else if (result && postponesVoidResult(result, where)) {
        emit().discard(std::exchange(result, nullptr));
    } else if (result) {
        result = operators_.assignable(result, type, "in the result");
    } else if (!type->isVoid() && !function_->hasImplicitResult && !emit().hasAssembly()) {
        diagnostics_.warning(Warning::ReturnType, where, quoted(function.name) + " should return a value");
    }
    if (!result && function.isMain() && type->isInteger()) result = operators_.integer(type->kind, 0, where);
    tokens_.expectSemicolon();
    emit().locate(where);
    emit().leave(result);
}

}  // namespace elfc::parse
