// The debugger's commands that show memory, instructions and registers.
#include <algorithm>
#include <array>
#include <ostream>
#include <sstream>
#include <string_view>

#include "debug/session.h"

namespace elfc::simulate {
namespace {

std::string flagsSetIn(const Register& flags) {
    std::string text = "[ ";
    for (size_t n = 0; n < flags.flags.size(); ++n)
        if (flags.flags[n] != ' ' && (flags.value >> (flags.flags.size() - 1 - n) & 1)) text += {flags.flags[n], ' '};
    return text + ']';
}

}  // namespace

int DebugSession::showInstruction(LongAddress address) {
    const auto low = static_cast<uint16_t>(address);
    std::array<uint8_t, 6> bytes = {};
    for (size_t n = 0; n < bytes.size(); ++n)
        bytes[n] = debuggee_->read(object::inSegment(object::segmentOf(address), low + n));
    const object::Decoded decoded = program_.disassemble(bytes, low);
    const bool isNext = state_ != State::NotRunning && address == debuggee_->next();
    out_ << (isNext ? "=> 0x" : "   0x") << object::hex(address, 4) << code_.labelAt(address) << ":\t"
         << decoded.text();
    int size = decoded.size;
    if (bytes[0] == image_.cpu->callRoutineOpcode) {
        const uint16_t callee = bytes[1] << 8 | bytes[2];
        out_ << ", 0x" << object::hex(callee, 4) << code_.labelAt(callee);
        size = 3;
    } else if (decoded.operand) {
        const std::vector<object::Image::Operand>& operands = image_.partAt(address).operands;
        const int field = low + decoded.operand->offset;
        const auto operand = std::ranges::lower_bound(operands, field, {}, &object::Image::Operand::address);
        if (operand != operands.end() && operand->address == field && !operand->symbol.empty())
            out_ << "\t; " << operand->symbol << (operand->offset ? '+' + std::to_string(operand->offset) : "");
    }
    out_ << '\n';
    return size;
}

void DebugSession::disassemble(Text argument) {
    if (argument.empty() && state_ == State::NotRunning) throw CommandError("No frame selected.");
    const size_t comma = argument.find(',');
    LongAddress address = argument.empty() ? frame().address : addressIn(argument.substr(0, comma));
    int size = 0;
    if (comma != std::string::npos) {
        const std::string limit = trimmed(argument.substr(comma + 1));
        const int start = static_cast<uint16_t>(address), given = static_cast<uint16_t>(addressIn(limit));
        size = std::min<int>(limit.starts_with('+') ? start + given : given, Machine::kMemorySize) - start;
        out_ << "Dump of assembler code:\n";
    } else {
        const object::Image::Unit* unit = image_.unitAt(address);
        if (!unit || unit->section != object::Section::Code) throw CommandError("No function contains that address.");
        address = image_.partAt(address).longAddress(unit->address);
        size = unit->size;
        out_ << "Dump of assembler code for function " << code_.routineAt(address) << ":\n";
    }
    for (int done = 0; done < size;) done += showInstruction(debuggee_->locate(address + done));
    out_ << "End of assembler dump.\n";
}

void DebugSession::examine(Text argument) {
    constexpr std::string_view kUnits = "bhwg", kFormats = "xduotcsi";
    requireValues();
    const FormattedArgument parts(argument);
    const size_t digits = std::min(parts.letters.find_first_not_of("0123456789"), parts.letters.size());
    const int count = std::min<int>(countIn(parts.letters.substr(0, digits)), Machine::kMemorySize);
    int size = 1;
    char format = 'x';
    for (const char letter : parts.letters.substr(digits)) {
        if (const size_t unit = kUnits.find(letter); unit != std::string_view::npos) {
            size = 1 << unit;
        } else if (kFormats.find(format = letter) == std::string_view::npos) {
            throw CommandError(std::string("Undefined output format \"") + letter + "\".");
        }
    }
    LongAddress& address = nextExamined_;
    const auto pass = [&](int bytes) {
        address = debuggee_->locate(object::inSegment(object::segmentOf(address), address + bytes));
    };
    if (!parts.rest.empty()) address = addressIn(parts.rest);
    repeated_ = "x/" + parts.letters;
    const int perRow = format == 's' ? 1 : std::min(8, 16 / size);
    for (int n = 0; n < count; ++n) {
        if (format == 'i') {
            pass(showInstruction(address));
            continue;
        }
        if (n % perRow == 0) out_ << "0x" << object::hex(address, 4) << code_.labelAt(address) << ':';
        if (format == 's') {
            out_ << '\t' << values_.stringAt(address);
            while (static_cast<uint16_t>(address) != 0xFFFF && debuggee_->read(address)) pass(1);
            pass(1);
        } else {
            std::string text = values_.print(objectAt(values_.integer(0, size, false).type, address), format);
            if (format == 'x') text.insert(2, 2 + 2 * size - text.size(), '0');
            out_ << '\t' << text;
            pass(size);
        }
        if ((n + 1) % perRow == 0 || n + 1 == count) out_ << '\n';
    }
}

void DebugSession::showRegisters(Text wanted) {
    if (state_ == State::NotRunning) throw CommandError("The program has no registers now.");
    std::vector<Register> shown;
    std::istringstream words(wanted);
    for (std::string word; words >> word;) {
        const std::optional<Register> found = debuggee_->registerNamed(word.substr(word.starts_with('$') ? 1 : 0));
        if (!found) throw CommandError("Invalid register `" + word + "'");
        shown.push_back(*found);
    }
    if (shown.empty()) {
        shown = debuggee_->machine().registers();
        std::erase_if(shown, [](const Register& each) { return !each.isListed; });
    }
    for (const Register& each : shown) {
        out_ << paddedTo(8, each.name) << paddedTo(8, "0x" + object::hex(each.value, 1))
             << (each.flags.empty() ? std::to_string(each.value) : flagsSetIn(each))
             << (each.name == "pc" ? debuggee_->labelAt(each.value) : "") << '\n';
    }
}

}  // namespace elfc::simulate
