// Instructions that Asm/02 source defines with `.op`.
#include "assemble/user_ops.h"

#include <algorithm>
#include <span>
#include <utility>

#include "object/text.h"

namespace elfc::assemble {
namespace {

constexpr size_t overloadLimit = 100;

bool fitsKind(char kind, std::string_view text, Value value) {
    if (kind == 'r') return registerNamed(text).has_value();
    if (kind == 'w') return true;
    if (!value.isConstant()) return kind == 'b' && value.part != Part::Whole;
    return value.offset >= 0 && value.offset <= (kind == 'n' ? 15 : 255);
}

// What follows a `sep` is the called routine's data.
void markExpansion(Builder& builder, uint32_t begin, object::Disassembler disassemble) {
    constexpr uint8_t sep = 0xd0;
    const std::span<const uint8_t> bytes = builder.fragment().bytes;
    for (uint32_t offset = begin; offset < bytes.size(); offset += disassemble(bytes.subspan(offset), 0).size) {
        builder.markInstruction(offset);
        if ((bytes[offset] & 0xf0) == sep) break;
    }
}

}  // namespace

std::optional<int> registerNamed(std::string_view name) {
    if (name.size() < 2 || object::toLower(name[0]) != 'r') return std::nullopt;
    if (name.size() == 2 && object::digitValue(name[1]) < 16) return object::digitValue(name[1]);
    if (name.size() == 3 && name[1] == '1' && name[2] >= '0' && name[2] <= '5') return 10 + name[2] - '0';
    return std::nullopt;
}

void UserOps::define(std::string_view name, std::string_view operandKinds, std::string_view pattern) {
    Definition definition{object::toLower(operandKinds), {}};
    if (definition.operandKinds.find_first_not_of("nbwr") != std::string::npos)
        throw SyntaxError("the operands of an .op are written N, B, W or R");
    std::vector<Piece>& pieces = definition.pieces;
    bool isInByte = false;
    auto addNibble = [&](int constant, uint8_t operand) {
        if (!std::exchange(isInByte, true)) pieces.emplace_back();
        Piece& piece = pieces.back();
        piece.constant = static_cast<uint8_t>(piece.constant << 4 | constant);
        piece.highNibbleOperand = std::exchange(piece.operand, operand);
    };
    for (size_t i = 0; i < pattern.size(); ++i) {
        const char c = object::toLower(pattern[i]);
        if (object::isBlank(c)) {
            isInByte = false;
            continue;
        }
        if (object::digitValue(c) < 16) {
            addNibble(object::digitValue(c), 0);
            continue;
        }
        const size_t kind = std::string_view("$lhwt").find(c);
        const auto operand = static_cast<uint8_t>(++i < pattern.size() ? object::digitValue(pattern[i]) : 0);
        if (kind == std::string_view::npos || operand < 1 || operand > std::min<size_t>(operandKinds.size(), 9))
            throw SyntaxError("bad item " + object::inQuotes(pattern.substr(i - 1, 2)) + " in the .op's template");
        if (c == '$') {
            addNibble(0, operand);
            continue;
        }
        isInByte = false;
        if (c == 'l' && !pieces.empty() && pieces.back().kind == Piece::Kind::High && pieces.back().operand == operand)
            pieces.back().kind = Piece::Kind::Word;
        else
            pieces.push_back({static_cast<Piece::Kind>(kind), 0, operand, 0});
    }
    std::vector<Definition>& overloads = definitions_[object::toLower(name)];
    if (overloads.size() == overloadLimit) throw LimitError("the .op has more definitions", overloadLimit);
    overloads.push_back(std::move(definition));
}

bool UserOps::emit(const Statement& statement, Builder& builder, object::Disassembler disassemble) const {
    const auto found = definitions_.find(std::string(statement.mnemonic));
    if (found == definitions_.end()) return false;
    std::vector<Value> values;
    for (std::string_view operand : statement.operands) values.push_back(statement.evaluate(operand));
    for (const Definition& definition : found->second) {
        bool fits = definition.operandKinds.size() == values.size();
        for (size_t i = 0; fits && i < values.size(); ++i)
            fits = fitsKind(definition.operandKinds[i], statement.operands[i], values[i]);
        if (!fits) continue;
        expand(definition, values, builder);
        uint32_t size = 0;
        for (const Piece& piece : definition.pieces) size += piece.kind == Piece::Kind::Word ? 2 : 1;
        markExpansion(builder, builder.fragment().size() - size, disassemble);
        return true;
    }
    throw SyntaxError("no definition of " + object::inQuotes(statement.mnemonic) + " takes these operands");
}

void UserOps::expand(const Definition& definition, const std::vector<Value>& values, Builder& builder) {
    auto nibble = [&](uint8_t operand) {
        if (operand != 0 && !values[operand - 1].isConstant())
            throw SyntaxError("a register number must be a constant");
        return operand == 0 ? 0 : values[operand - 1].offset & 15;
    };
    for (const Piece& piece : definition.pieces) {
        const Value value = piece.operand == 0 ? Value() : values[piece.operand - 1];
        switch (piece.kind) {
        case Piece::Kind::Nibbles:
            builder.emitByte(
                static_cast<uint8_t>(piece.constant | nibble(piece.highNibbleOperand) << 4 | nibble(piece.operand)));
            break;
        case Piece::Kind::Low: builder.emit(object::Field::Byte, value); break;
        case Piece::Kind::High:
            builder.emit(object::Field::Byte, value.part == Part::Whole ? value.high() : Value(0));
            break;
        case Piece::Kind::Word: builder.emit(object::Field::BigWord, value); break;
        case Piece::Kind::Target: builder.emit(object::Field::InPage, value); break;
        }
    }
}

}  // namespace elfc::assemble
