// Writes the text form.
#include <map>
#include <unordered_map>
#include <utility>

#include "ir/text/text.h"
#include "ir/text/words.h"

namespace elfc::ir {
namespace {

std::string escaped(std::string_view text, bool (*isPlain)(char)) {
    std::string out;
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        if (isPlain(c))
            out += c;
        else
            out += {'\\', hexDigits[byte >> 4], hexDigits[byte & 15]};
    }
    return out;
}

std::string nameWord(std::string_view name) { return escaped(name, isNameCharacter); }

std::string stringWord(std::string_view text) {
    return '"' + escaped(text, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; }) + '"';
}

std::string typeWord(const ValueType& type) {
    std::string word = std::string(type.isSigned ? "s" : "") + (type.isFloat ? "f" : "");
    word += widthLetters[bytesOf(type.width)];
    return type.aggregateSize ? word + "#" + std::to_string(type.aggregateSize) : word;
}

std::string signatureWords(const Signature& signature) {
    std::string word = "(";
    for (const ValueType& type : signature.parameters) word += (word.size() > 1 ? "," : "") + typeWord(type);
    if (signature.isVariadic()) word += "/" + std::to_string(signature.namedCount);
    word += ")" + typeWord(signature.result);
    const Calling calling = signature.calling;
    if (calling.kind != Calling::Kind::Usual) (word += ' ') += callingWords[static_cast<int>(calling.kind)];
    return calling.calleeRemovesArguments ? word + " calleeremoves" : word;
}

class TextWriter {
public:
    explicit TextWriter(Positions positions) : positions_(positions) {}

    std::string text() const { return origins_ + out_; }

    void write(const Function& function) {
        out_ += "function";
        writeSymbol(function);
        word(signatureWords(function.signature));
        if (function.inlining != Inlining::ByCost) word(inliningWords[static_cast<int>(function.inlining)]);
        flag(function.neverReturns, "noreturn");
        flag(function.returnsTwice, "returnstwice");
        flag(function.isLeftAsWritten, "keepshape");
        out_ += function.hasBody() ? " {\n" : "\n";
        if (!function.hasBody()) return;
        writeLocals(function);
        // Numbers follow the order of the text, so equal functions read the same whatever their history.
        blockNumbers_.assign(function.blockIdLimit(), -1);
        valueNumbers_.assign(function.instructionIdLimit(), -1);
        int blocks = 0;
        int values = 0;
        for (const Block* block : function.blocks()) {
            blockNumbers_[block->id()] = blocks++;
            for (const Instruction* instruction : *block)
                if (instruction->width() != Width::None) valueNumbers_[instruction->id()] = values++;
        }
        lastPosition_ = "!";
        for (const Block* block : function.blocks()) {
            out_ += blockWord(block) + ":\n";
            for (Instruction* instruction : *block) write(*instruction);
        }
        out_ += "}\n";
    }

    void write(const Global& global) {
        out_ += "global";
        writeSymbol(global);
        word("size:" + std::to_string(global.size));
        if (global.recordTag) word("record:" + std::to_string(global.recordTag));
        flag(global.isConstant, "constant");
        flag(global.isLiteral, "literal");
        if (!global.bytes.empty()) word(stringWord(std::string(global.bytes.begin(), global.bytes.end())));
        for (const Global::Pointer& pointer : global.pointers)
            word(std::to_string(pointer.offset) + "=" + valueWord(pointer.target));
        out_ += '\n';
    }

    void write(const FileAssembly& line) {
        out_ += "assembly";
        word(stringWord(line.text));
        if (line.after) word("@" + nameWord(line.after->name));
        writePosition(line.position);
        out_ += '\n';
    }

private:
    void word(std::string_view text) { (out_ += ' ') += text; }
    void flag(bool isSet, std::string_view text) {
        if (isSet) word(text);
    }

    std::string positionWord(const Position& position) {
        if (positions_ == Positions::Omit || !position.origin) return "!";
        const auto [entry, isNew] =
            originNumbers_.try_emplace({position.origin->file, position.origin->function}, originNumbers_.size());
        if (isNew)
            origins_ +=
                "origin " + stringWord(position.origin->file) + " " + stringWord(position.origin->function) + "\n";
        return "!" + std::to_string(entry->second) + ":" + std::to_string(position.line) + ":" +
               std::to_string(position.column);
    }

    void writePosition(const Position& position) {
        const std::string text = positionWord(position);
        flag(text != "!", text);
    }

    void writeSymbol(const Symbol& symbol) {
        word("@" + nameWord(symbol.name));
        if (symbol.linkage != Linkage::Internal) word(linkageWords[static_cast<int>(symbol.linkage)]);
        flag(symbol.isPinned, "pinned");
        flag(symbol.isOptional, "optional");
        if (!symbol.unlikeSdcc.empty()) word("unlikesdcc:" + nameWord(symbol.unlikeSdcc));
        if (const DeclaredType& type = symbol.declaredType; !type.shape.empty())
            word("type:" + nameWord(type.shape) + ":" + nameWord(type.spelling));
        flag(symbol.isExposed, "exposed");
        if (!symbol.libraryName.empty()) word("library:" + nameWord(symbol.libraryName));
        writeHardware(symbol.hardware);
        writePosition(symbol.position);
    }

    void writeHardware(const Hardware& hardware) {
        flag(hardware.space != Hardware::Space::Memory, spaceWords[static_cast<int>(hardware.space)]);
        flag(hardware.role != Hardware::Role::Ordinary, roleWords[static_cast<int>(hardware.role)]);
        flag(hardware.isBanked, "banked");
        flag(hardware.isNonBanked, "nonbanked");
        if (hardware.address) word("at:" + std::to_string(*hardware.address));
        if (hardware.segment != 0) word("segment:" + std::to_string(hardware.segment));
        if (hardware.vector) word("vector:" + std::to_string(*hardware.vector));
        if (hardware.alignment > 1) word("align:" + std::to_string(hardware.alignment));
        if (!hardware.section.empty()) word("section:" + nameWord(hardware.section));
    }

    void writeLocals(const Function& function) {
        std::map<std::string, int> namesakes;
        localWords_.clear();
        for (const auto& local : function.locals) {
            const int earlier = namesakes[local->name]++;
            out_ += " local";
            word(localWords_[local.get()] =
                     "$" + nameWord(local->name) + (earlier ? "'" + std::to_string(earlier) : ""));
            word("size:" + std::to_string(local->size));
            if (local->recordTag) word("record:" + std::to_string(local->recordTag));
            if (local->frameOffset) word("frame:" + std::to_string(*local->frameOffset));
            flag(local->isPinned, "pinned");
            writePosition(local->position);
            out_ += '\n';
        }
    }

    std::string blockWord(const Block* block) const { return "." + std::to_string(blockNumbers_[block->id()]); }

    std::string valueWord(Value value) {
        const char width = widthLetters[bytesOf(value.width())];
        if (value.instruction()) return "%" + std::to_string(valueNumbers_[value.instruction()->id()]);
        if (value.isUndefined()) return {width, '?'};
        if (value.isConstant())
            return width + std::to_string(value.width() == Width::Byte ? static_cast<int64_t>(value.bits())
                                                                       : value.signedBits());
        const std::string base =
            value.symbol()->asLocal() ? localWords_[value.symbol()] : "@" + nameWord(value.symbol()->name);
        return value.offset() ? base + (value.offset() > 0 ? "+" : "") + std::to_string(value.offset()) : base;
    }

    void write(Instruction& instruction) {
        const bool hasResult = instruction.width() != Width::None;
        if (hasResult) word(valueWord(&instruction) + " =");
        word(nameOf(instruction.op));
        if (hasResult) out_ += {'.', widthLetters[bytesOf(instruction.width())]};
        flag(instruction.op == Op::Compare || instruction.op == Op::FCompare, nameOf(instruction.condition));
        if (instruction.op == Op::Parameter) word(std::to_string(instruction.index));
        flag(instruction.isNumber, "number");
        flag(instruction.isNeverNumber, "nevernumber");
        flag(instruction.isInArray, "array");
        flag(instruction.isVolatile, "volatile");
        flag(instruction.hasSmallCount, "smallcount");
        for (Value operand : instruction.operands()) word(valueWord(operand));
        for (const Block* block : instruction.blocks()) word(blockWord(block));
        for (const MemberSpan& member : instruction.member.spans())
            if (member.tag)
                word("member:" + std::to_string(member.tag) + ":" + std::to_string(member.recordSize) + ":" +
                     std::to_string(member.begin) + ":" + std::to_string(member.end));
        const Function* callee = instruction.callee();
        if (instruction.op == Op::Call && instruction.signature &&
            !(callee && callee->signature == *instruction.signature))
            word(signatureWords(*instruction.signature));
        if (instruction.text) word(stringWord(*instruction.text));
        if (std::string position = positionWord(instruction.position); position != lastPosition_)
            word(lastPosition_ = std::move(position));
        out_ += '\n';
    }

    Positions positions_;
    std::string out_;
    std::string origins_;
    std::string lastPosition_;
    std::map<std::pair<std::string, std::string>, size_t> originNumbers_;
    std::unordered_map<const Symbol*, std::string> localWords_;
    std::vector<int> blockNumbers_;
    std::vector<int> valueNumbers_;
};

}  // namespace

std::string_view nameOf(Condition condition) { return conditionWords[static_cast<int>(condition)]; }

std::string toText(const Module& module, Positions positions) {
    TextWriter writer(positions);
    std::string head = "elfc-ir " + std::to_string(textVersion) + " " + stringWord(module.name) + "\nexports";
    for (const auto& symbol : module.symbols()) {
        if (symbol->linkage == Linkage::Exported || symbol->linkage == Linkage::Weak)
            head += " " + nameWord(symbol->name) + (symbol->linkage == Linkage::Weak ? "?" : "");
        if (symbol->asFunction())
            writer.write(*symbol->asFunction());
        else
            writer.write(*symbol->asGlobal());
    }
    for (const FileAssembly& line : module.assembly) writer.write(line);
    if (module.sdcc != SdccMode::Off) (head += "\nsdcc ") += sdccModeWords[static_cast<int>(module.sdcc)];
    return head + "\n" + writer.text() + "end\n";
}

std::string toText(const Function& function, Positions positions) {
    TextWriter writer(positions);
    writer.write(function);
    return writer.text();
}

}  // namespace elfc::ir
