// Instructions that Asm/02 source defines with `.op`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "assemble/builder.h"
#include "assemble/instruction_set.h"

namespace elfc::assemble {

// The number of a register that is spelled r0 to r15 or ra to rf, in either case.
std::optional<int> registerNamed(std::string_view name);

// Errors are thrown as SyntaxError.
class UserOps {
public:
    void define(std::string_view name, std::string_view operandKinds, std::string_view pattern);
    // False if no `.op` has the statement's name.
    bool emit(const Statement& statement, Builder& builder, object::Disassembler disassemble) const;

private:
    // One or two bytes of the expansion.
    struct Piece {
        enum class Kind : uint8_t { Nibbles, Low, High, Word, Target };
        Kind kind = Kind::Nibbles;
        uint8_t constant = 0;
        // Counted from 1; 0 for none. `operand` also gives the low nibble.
        uint8_t operand = 0;
        uint8_t highNibbleOperand = 0;
    };
    struct Definition {
        std::string operandKinds;
        std::vector<Piece> pieces;
    };

    static void expand(const Definition& definition, const std::vector<Value>& values, Builder& builder);

    std::unordered_map<std::string, std::vector<Definition>> definitions_;
};

}  // namespace elfc::assemble
