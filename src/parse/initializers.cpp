// Initialisers: braces, designators and brace elision become a list of values at offsets.
#include <algorithm>
#include <utility>

#include "parse/parser.h"
#include "support/warnings.h"

namespace elfc::parse {
namespace {

constexpr size_t maxRepeatedParts = 1'000'000;

bool isStringFor(const Type* type, const Expr* value) {
    return value->isString && type->isArray() && type->target->isInteger() &&
           type->target->size() == value->type->target->size();
}

bool isAggregate(const Type* type) { return type->isArray() || type->isRecord(); }

size_t partCount(const Type* aggregate) {
    if (aggregate->isRecord()) return aggregate->tag->fields.size();
    return aggregate->isComplete() ? aggregate->length : maxObjectSize + 1;
}

}  // namespace

// initializer: assignment | braced-initializer
Parser::Initializer Parser::initializer(const Type*& type) {
    const Location where = tokens_.peek().location;
    if (!type->isComplete() && !type->isArray()) fail(where, "cannot initialise an object of type " + quoted(type));
    Initializer result;
    const InitialValue whole = {0, type, {}, nullptr};
    int length = 0;
    if (tokens_.peek().is(TokenKind::LeftBrace)) {
        length = bracedInitializer(result, whole);
    } else {
        Expr* value = assignment();
        if (type->isArray() && !isStringFor(type, value)) fail(where, "the initialiser of an array needs braces");
        addPart(result, whole, value);
        length = value->type->length;
    }
    if (!type->isComplete()) type = checkedArray(type->target, length, where);
    return result;
}

// braced-initializer: '{' [item {',' item} [',']] '}'
// Gives the number of elements, for an array.
int Parser::bracedInitializer(Initializer& result, const InitialValue& target) {
    const auto nesting = nest();
    tokens_.expect(TokenKind::LeftBrace);
    if (target.type->isScalar()) {
        bracedScalar(result, target);
        return 0;
    }
    if (target.offset < result.end) addPart(result, target, nullptr);

    size_t length = 0;
    std::vector<Cursor> path = {{target.type, target.offset}};
    while (!tokens_.peek().is(TokenKind::RightBrace)) {
        length = std::max(length, listItem(result, path));
        if (!tokens_.accept(TokenKind::Comma)) break;
    }
    tokens_.expect(TokenKind::RightBrace);
    return static_cast<int>(length);
}

// `{}`, `{value}`, or ElfC's `{low, high}` for a 32-bit scalar.
void Parser::bracedScalar(Initializer& result, const InitialValue& target) {
    const Location where = tokens_.peek().location;
    const Type* type = target.type;
    if (tokens_.peek().is(TokenKind::LeftBrace)) {
        bracedInitializer(result, target);
        tokens_.accept(TokenKind::Comma);
    } else if (tokens_.peek().is(TokenKind::RightBrace)) {
        addPart(result, target, operators_.integer(TypeKind::Int, 0, where));
    } else {
        Expr* value = assignment();
        const auto hasMore = [&] {
            return tokens_.accept(TokenKind::Comma) && !tokens_.peek().is(TokenKind::RightBrace);
        };
        if (hasMore()) {
            if (!type->hasHalves())
                fail(tokens_.peek().location, "there are too many initialisers for " + quoted(type));
            value = operators_.fromHalves(value, assignment(), type);
            tokens_.accept(TokenKind::Comma);
        } else if (type->tag && !type->isEnum() && value->isInteger() &&
                   (type->isFloating() ? !value->isZero() : value->isNegative())) {
            diagnostics_.warning(
                Warning::HalfInitializer, where,
                "one value in braces is converted to " + quoted(type) + "; it does not set only 'low'");
        }
        addPart(result, target, value);
    }
    tokens_.expect(TokenKind::RightBrace);
}

// designation: {'.' name | '[' constant ['...' constant] ']'} '='
void Parser::designation(std::vector<Cursor>& path) {
    path.resize(1);
    for (bool isFirst = true;; isFirst = false) {
        const Lexeme opener = tokens_.peek();
        const bool isOldStyle = isFirst && opener.isIdentifier();  // GNU C's `name: value`
        if (!opener.is(TokenKind::Dot) && !opener.is(TokenKind::LeftBracket) && !isOldStyle) break;
        const auto descend = [&] {
            const InitialValue part = currentPart(path.back(), opener.location);
            path.push_back({part.type, part.offset});
        };
        if (!isFirst) descend();
        if (!isOldStyle) tokens_.take();
        const Type* type = path.back().type;

        if (opener.is(TokenKind::LeftBracket)) {
            if (!type->isArray()) fail(opener.location, "an index cannot designate a part of " + quoted(type));
            const int64_t first = integerConstant("the index of a designator")->integer();
            const int64_t last =
                tokens_.accept(TokenKind::Ellipsis) ? integerConstant("the end of a range")->integer() : first;
            tokens_.expect(TokenKind::RightBracket);
            if (first < 0 || last < first || static_cast<uint64_t>(last) >= partCount(type)) {
                fail(opener.location, "the index is outside the array");
            }
            path.back().index = static_cast<size_t>(first);
            path.back().repeats = static_cast<size_t>(last - first);
            continue;
        }
        const Lexeme name = tokens_.expectIdentifier("the name of a member");
        if (!type->isRecord() || !type->tag->fieldOf.contains(name.name)) {
            fail(name.location, quoted(type->unqualified) + " has no member named " + quoted(name.name));
        }
        for (;; descend()) {
            const Tag& tag = *path.back().type->tag;
            path.back().index = tag.fieldOf.at(name.name);
            if (tag.fields[path.back().index].name) break;
        }
        if (!isOldStyle) continue;
        tokens_.expect(TokenKind::Colon);
        return;
    }
    tokens_.accept(TokenKind::Assign);
}

InitialValue Parser::currentPart(const Cursor& cursor, Location where) {
    if (cursor.type->isRecord()) {
        const Field& field = cursor.type->tag->fields[cursor.index];
        return {cursor.offset + field.offset, types_.qualified(field.type, cursor.type->qualifiers), field.bits,
                nullptr};
    }
    const Type* element = cursor.type->target;
    const auto count = static_cast<int64_t>(cursor.index + cursor.repeats + 1);
    if (count > maxObjectSize || cursor.offset + count * element->size() > maxObjectSize) {
        fail(where, "the array is larger than " + std::to_string(maxObjectSize) + " bytes");
    }
    return {cursor.offset + static_cast<int>(cursor.index) * element->size(), element, {}, nullptr};
}

// item: [designation] initializer
// Gives how many parts of the outermost aggregate in `path` there are, up to this item.
size_t Parser::listItem(Initializer& result, std::vector<Cursor>& path) {
    const Lexeme first = tokens_.peek();
    const Location where = first.location;
    const auto isFull = [&] { return path.back().index >= partCount(path.back().type); };
    const auto advance = [&] {
        Cursor& cursor = path.back();
        cursor.index = cursor.type->isUnion() ? partCount(cursor.type) : cursor.index + 1;
    };
    if (first.is(TokenKind::Dot) || first.is(TokenKind::LeftBracket) ||
        (first.isIdentifier() && tokens_.peek(1).is(TokenKind::Colon))) {
        designation(path);
    }
    for (; path.size() > 1 && isFull(); advance()) path.pop_back();
    const auto failExcess = [&] { fail(where, "there are too many initialisers for " + quoted(path[0].type)); };
    if (isFull()) failExcess();

    const size_t firstPart = result.parts.size();
    InitialValue part = currentPart(path.back(), where);
    if (tokens_.peek().is(TokenKind::LeftBrace)) {
        bracedInitializer(result, part);
    } else {
        Expr* value = assignment();
        if (path.size() == 1 && path[0].index == 0 && isStringFor(path[0].type, value)) {
            addPart(result, {path[0].offset, path[0].type, {}, nullptr}, value);
            path[0].index = partCount(path[0].type);
            return static_cast<size_t>(value->type->length);
        }
        while (isAggregate(part.type) && !isStringFor(part.type, value) &&
               !(part.type->isRecord() && areCompatible(part.type, value->type))) {
            path.push_back({part.type, part.offset});
            if (isFull()) failExcess();
            part = currentPart(path.back(), where);
        }
        addPart(result, part, value);
    }
    repeatParts(result, firstPart, path, where);
    const size_t count = path[0].index + 1;
    advance();
    return count;
}

void Parser::addPart(Initializer& result, InitialValue part, Expr* value) {
    if (value && part.type->isArray()) {
        if (!part.type->isComplete()) part.type = types_.arrayOf(part.type->target, value->type->length);
        if (value->type->length - 1 > part.type->length) {
            diagnostics_.warning(Warning::ExcessInitializers, value->location,
                                 "the string is too long for " + quoted(part.type));
        }
        part.value = value;
    } else if (value) {
        part.value =
            operators_.assignable(asSdccInitialValue(value, part.type), part.type, "in the initialiser", part.bits);
    }
    result.end = std::max(result.end, part.offset + (part.bits.count != 0 ? part.bits.byteCount() : part.type->size()));
    result.parts.push_back(part);
}

// Gives the other elements of each range designator in `path` the parts that its first one got.
void Parser::repeatParts(Initializer& result, size_t firstPart, std::vector<Cursor>& path, Location where) {
    for (auto cursor = path.rbegin(); cursor != path.rend(); ++cursor) {
        const size_t repeats = std::exchange(cursor->repeats, 0);
        if (repeats == 0) continue;
        const size_t endPart = result.parts.size();
        repeatedParts_ += repeats * (endPart - firstPart);
        if (repeatedParts_ > maxRepeatedParts) {
            diagnostics_.fatal(
                where, "range designators make more than the limit of " + std::to_string(maxRepeatedParts) + " values");
        }
        for (size_t i = firstPart; i < endPart; ++i) {
            Expr*& value = result.parts[i].value;
            if (!isStaticValue(result.parts[i]) && !value->is(Expr::Kind::Shared)) value = operators_.shared(value);
        }
        const int stride = cursor->type->target->size();
        for (size_t copy = 1; copy <= repeats; ++copy) {
            for (size_t i = firstPart; i < endPart; ++i) {
                InitialValue part = result.parts[i];
                part.offset += static_cast<int>(copy) * stride;
                result.parts.push_back(part);
            }
        }
        cursor->index += repeats;
        result.end = std::max(result.end, cursor->offset + static_cast<int>(cursor->index + 1) * stride);
    }
}

void Parser::initializeStatic(ir::Global& global, const Type* type, const Initializer& initializer) {
    for (const InitialValue& part : initializer.parts) {
        if (!isStaticValue(part)) fail(part.value->location, "the initialiser of a static object must be a constant");
    }
    global.size = std::max(type->size(), initializer.end);
    global.recordTag = recordTagOf(type);
    if (global.size > maxObjectSize) {
        fail(tokens_.peek().location, "the object is larger than " + std::to_string(maxObjectSize) + " bytes");
    }
    size_t bytesWritten = 0;
    for (const InitialValue& part : initializer.parts) bytesWritten += part.type->size();
    symbols_.countData(std::max<size_t>(bytesWritten, initializer.end), tokens_.peek().location);
    setInitialValue(global, initializer.parts, symbols_);
    global.isConstant = type->qualifiers == Qualifiers{true, false};
}

// compound-literal: '(' type-name ')' braced-initializer
Expr* Parser::compoundLiteral(const Type* type, Location where) {
    Initializer parsed = initializer(type);
    const Type* pointer = types_.pointerTo(type);
    if (!function_ || isInStaticInitializer_) {
        ir::Global* global = symbols_.anonymous("compound", type->size(), where);
        if (!operators_.isUnevaluated || std::ranges::all_of(parsed.parts, isStaticValue))
            initializeStatic(*global, type, parsed);
        return operators_.object(operators_.constant(pointer, ir::Value::address(global), where), type);
    }
    if (parsed.end > type->size()) fail(where, "only a static variable can initialise a flexible array member");
    Expr* address = operators_.constant(pointer, ir::Value::address(emit().addTemporary(type->size())), where);
    Expr* filling = operators_.initialize(operators_.object(address, type), std::move(parsed.parts));
    return operators_.object(operators_.sequence(filling, address), type);
}

}  // namespace elfc::parse
