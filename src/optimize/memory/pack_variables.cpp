// Lays a variable out anew where the program only indexes it by name, so that nothing can tell. Each member of its
// elements becomes an array of its own, as narrow as the values that it ever holds.
#include <algorithm>
#include <bit>
#include <map>
#include <numeric>
#include <unordered_map>
#include <vector>

#include "ir/edit.h"
#include "ir/rewrite/calls.h"
#include "optimize/analysis/linear.h"
#include "optimize/analysis/members.h"
#include "optimize/memory/passes.h"

namespace elfc::optimize {

using namespace ir;

namespace {

constexpr size_t mostColumns = 12;
constexpr int mostSums = 8;  // between a variable and an access

struct Access {
    Instruction* instruction = nullptr;
    Linear offset;  // into the variable
    int column = 0;
};

struct Column {
    Width width = Width::None;
    Range values;
    Width packed = Width::None;
    bool isSigned = false;
    Global* variable = nullptr;
};

struct Table {
    std::vector<Access> accesses;
    std::vector<Instruction*> clears;  // of all of it
    bool isHidden = true;              // nothing else uses its address
    int stride = 0;
    std::map<int, Column> columns;  // by their offsets in an element
};

uint64_t inverseOfOdd(uint64_t odd) {
    uint64_t inverse = odd;
    for (int step = 0; step < 3; ++step) inverse *= 2 - odd * inverse;  // each doubles the bits that are right
    return inverse;
}

class VariablePacker {
public:
    VariablePacker(Module& module, const Context& context) : module_(module), context_(context) {}

    bool run() {
        for (const Global* global : module_.globals())
            for (const Global::Pointer& pointer : global->pointers) tables_[pointer.target.symbol()].isHidden = false;
        for (const Function* function : module_.functions())
            for (const Block* block : function->blocks())
                for (Instruction* user : *block)
                    for (size_t i = 0; i < user->operands().size(); ++i)
                        if (Symbol* symbol = user->operand(i).symbol(); symbol && symbol->asGlobal())
                            noteUse(*symbol->asGlobal(), *user, i);
        std::vector<Global*> candidates = module_.globals();
        std::erase_if(candidates, [&](const Global* global) { return !findColumns(*global, tables_[global]); });
        if (candidates.empty()) return false;
        findValues(candidates);
        std::unordered_map<const Function*, bool> isTouched;
        for (const Global* global : candidates) {
            Table& table = tables_[global];
            if (!chooseWidths(*global, table)) continue;
            for (const Access& access : table.accesses) isTouched[access.instruction->block()->function()] = true;
            packed_.push_back(global);
        }
        for (const Global* global : packed_) pack(*global, tables_[global]);
        for (const auto& [old, replacement] : loads_) replace(old, replacement);
        for (Function* function : module_.functions())
            if (isTouched[function]) context_.tidy(*function);
        return !packed_.empty();
    }

private:
    void noteUse(Global& global, Instruction& user, size_t operand, int depth = 0) {
        Table& table = tables_[&global];
        if (!table.isHidden || user.block()->function()->isLeftAsWritten || user.isVolatile || depth > mostSums) {
            table.isHidden = false;
        } else if (user.op == Op::Add) {
            for (Instruction* next : user.users())
                noteUse(global, *next, std::ranges::find(next->operands(), Value(&user)) - next->operands().begin(),
                        depth + 1);
        } else if (user.op == Op::Fill && operand == 0) {
            table.isHidden = user.operand(0) == Value::address(&global) && user.operand(1).isConstant(0) &&
                             user.operand(2).isConstant(global.size);
            table.clears.push_back(&user);
        } else if (user.op == Op::Load ||
                   (user.op == Op::Store && operand == 0 && user.operand(1) != user.operand(0))) {
            noteAccess(global, user);
        } else {
            table.isHidden = false;
        }
    }

    void noteAccess(Global& global, Instruction& access) {
        Table& table = tables_[&global];
        const Linear offset = Linear::expand(access.operand(0)).minus(Linear::of(Value::address(&global)));
        table.isHidden =
            std::ranges::none_of(offset.terms, [](const Linear::Term& term) { return term.value.isAddress(); });
        table.accesses.push_back({&access, offset});
    }

    // Sums wrap, so an offset shows its place in an element only if the stride is a power of two. Else its member must.
    static std::optional<int> columnOf(const Global& global, const Access& access, int stride) {
        const auto column = static_cast<int>(access.offset.constant % stride);
        if (access.offset.isConstant() || std::has_single_bit(static_cast<unsigned>(stride))) return column;
        for (const MemberSpan& span : access.instruction->member.spans())
            if (span.tag && span.tag == global.recordTag && span.recordSize == stride &&
                span.size() == bytesTouchedBy(*access.instruction))
                return span.begin;
        return std::nullopt;
    }

    static bool findColumns(const Global& global, Table& table) {
        const Hardware& hardware = global.hardware;
        if (!table.isHidden || table.accesses.empty() || !isPrivate(global) || global.isExposed || global.size < 2 ||
            hardware.address || hardware.alignment != 1 || !hardware.section.empty())
            return false;
        table.stride = global.size;
        for (const Access& access : table.accesses)
            for (const Linear::Term& term : access.offset.terms)
                table.stride = std::gcd(table.stride, static_cast<int>(static_cast<int16_t>(term.factor)));
        for (Access& access : table.accesses) {
            const std::optional<int> column = columnOf(global, access, table.stride);
            const auto width = static_cast<Width>(bytesTouchedBy(*access.instruction));
            if (!column || width > Width::Long ||
                (access.offset.isConstant() && access.offset.constant >= static_cast<uint64_t>(global.size)))
                return false;
            if ((access.offset.constant - *column) % (table.stride & -table.stride) != 0) return false;
            access.column = *column;
            if (table.columns.try_emplace(*column, Column{width, Range::empty(width)}).first->second.width != width)
                return false;
        }
        int end = 0;
        for (const auto& [offset, column] : table.columns)
            if (std::exchange(end, offset + bytesOf(column.width)) > offset) return false;
        return table.stride > 1 && end <= table.stride && table.columns.size() <= mostColumns;
    }

    void findValues(const std::vector<Global*>& candidates) {
        std::unordered_map<const Function*, std::vector<std::pair<const Instruction*, Column*>>> stores;
        for (const Global* global : candidates) {
            Table& table = tables_[global];
            for (const Access& access : table.accesses)
                if (access.instruction->op == Op::Store)
                    stores[access.instruction->block()->function()].emplace_back(access.instruction,
                                                                                 &table.columns.at(access.column));
        }
        if (stores.empty()) return;
        const ProgramRanges program = findProgramRanges(module_);
        for (const auto& [function, own] : stores) {
            const Dominators dominators(*function);
            const ValueRanges ranges(*function, dominators, program);
            for (const auto& [store, column] : own) column->values = column->values.join(ranges.ofOperand(store, 1));
        }
    }

    // Says whether the new layout gains anything.
    static bool chooseWidths(const Global& global, Table& table) {
        int packedSize = 0;
        for (auto& [offset, column] : table.columns) {
            if (!table.clears.empty()) column.values = column.values.join(Range::constant(column.width, 0));
            for (int at = offset; at < global.size; at += table.stride) {
                const std::optional<Value> first = initialValue(global, at, column.width);
                if (!first) return false;
                column.values = column.values.join(first->isConstant() ? Range::constant(column.width, first->bits())
                                                                       : Range::full(column.width));
            }
            column.packed = column.width;
            for (const Width narrow : {Width::Word, Width::Byte}) {
                // Extending a sign costs as much as loading a byte, so it pays only by a smaller index.
                const bool isIndexed = table.stride < global.size;
                if (narrow >= column.packed) continue;
                if (!column.values.fitsUnsigned(narrow) && !(isIndexed && column.values.fitsSigned(narrow))) continue;
                column.packed = narrow;
                column.isSigned = !column.values.fitsUnsigned(narrow);
            }
            packedSize += bytesOf(column.packed);
        }
        const bool needsProduct =
            table.stride < global.size && !std::has_single_bit(static_cast<unsigned>(table.stride));
        return packedSize < table.stride || needsProduct;
    }

    Global* makeVariable(const Global& global, const Table& table, int offset, Width packed) {
        Global* variable = module_.addGlobal(global.name + "." + std::to_string(offset), Linkage::Internal);
        variable->isConstant = global.isConstant;
        variable->isLiteral = global.isLiteral;
        variable->position = global.position;
        variable->file = global.file;
        variable->hardware = global.hardware;
        variable->libraryName = global.libraryName.empty() ? "" : variable->name;
        for (int at = offset; at < global.size; at += table.stride) {
            const Value first = *initialValue(global, at, table.columns.at(offset).width);
            if (first.isAddress()) variable->pointers.push_back({variable->size, first});
            for (int i = 0; i < bytesOf(packed); ++i)
                variable->bytes.push_back(first.isAddress() ? 0 : static_cast<uint8_t>(first.bits() >> 8 * i));
            variable->size += bytesOf(packed);
        }
        while (!variable->bytes.empty() && variable->bytes.back() == 0) variable->bytes.pop_back();
        return variable;
    }

    // The offset gives the index only modulo 65536 over the even part of the stride. The upper bits may be anything.
    static Value indexOf(const Access& access, int stride, int count, Rewriter& build) {
        if (access.offset.isConstant()) return Value::constant(Width::Word, access.offset.constant / stride);
        const int shift = std::countr_zero(static_cast<unsigned>(stride));
        const uint64_t mask =
            count <= Costs::pageSize && shift <= 8 ? maskOf(Width::Byte) : maskOf(Width::Word) >> shift;
        Linear index = access.offset;
        for (Linear::Term& term : index.terms)
            term.factor = static_cast<uint64_t>(static_cast<int16_t>(term.factor) / stride) & maskOf(Width::Word);
        const uint64_t known = maskOf(Width::Word) >> shift;
        index.constant =
            (((index.constant - access.column) & maskOf(Width::Word)) >> shift) * inverseOfOdd(stride >> shift) & known;
        if (index.constant > known / 2) index.constant |= maskOf(Width::Word) & ~known;  // as in `a[i - 1]`
        return build.binary(Op::And, index.emit(build), mask);
    }

    void pack(const Global& global, Table& table) {
        for (auto& [offset, column] : table.columns)
            column.variable = makeVariable(global, table, offset, column.packed);
        for (Instruction* clear : table.clears) {
            for (const auto& [offset, column] : table.columns)
                Builder(clear).add(Op::Fill, Width::None,
                                   {Value::address(column.variable), clear->operand(1),
                                    Value::constant(Width::Word, column.variable->size)});
            clear->erase();
        }
        for (const Access& access : table.accesses) {
            Instruction* old = access.instruction;
            const Column& column = table.columns.at(access.column);
            Rewriter build(old);
            const Value index = indexOf(access, table.stride, global.size / table.stride, build);
            const Value address = build.binary(Op::Add, build.binary(Op::Mul, index, bytesOf(column.packed)),
                                               Value::address(column.variable));
            old->setOperand(0, address);
            old->member = {};
            old->objects = {};
            if (old->op == Op::Store) old->setOperand(1, build.resize(old->operand(1), column.packed));
            if (old->op == Op::Store || column.packed == column.width) continue;
            Instruction* load = Builder(old).load(column.packed, address);
            static_cast<Attributes&>(*load) = *old;
            load->isNeverNumber = false;
            // Other accesses still have the old load among their terms.
            loads_.emplace_back(old, build.resize(load, column.width, column.isSigned));
        }
    }

    Module& module_;
    const Context& context_;
    std::unordered_map<const Symbol*, Table> tables_;
    std::vector<const Global*> packed_;
    std::vector<std::pair<Instruction*, Value>> loads_;
};

}  // namespace

bool packVariables(Module& module, const Context& context) { return VariablePacker(module, context).run(); }

}  // namespace elfc::optimize
