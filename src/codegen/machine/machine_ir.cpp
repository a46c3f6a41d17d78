// Questions about operations, the order of blocks, and the text that --emit-machine-ir prints.
#include "codegen/machine/machine_ir.h"

#include <algorithm>
#include <array>
#include <functional>
#include <ostream>
#include <utility>

namespace elfc::codegen {

bool Op::hasEffect() const {
    return (propertiesOf(kind).flags & OpProperties::HasEffect) && !(kind == OpKind::Call && site->convention->isPure);
}

bool Op::touchesMemory() const {
    bool found = false;
    forEachByte([&](const Byte& byte) { found |= byte.isMemory(); });
    return found;
}

bool Op::writesMemory() const {
    if (kind == OpKind::Call && !site->convention->isPure) return true;
    return std::ranges::any_of(results, &Byte::isMemory);
}

bool Op::isVolatile() const {
    bool found = false;
    forEachByte([&](const Byte& byte) { found |= byte.isVolatile; });
    return found;
}

bool shareAByte(const Bytes& a, const Bytes& b) { return std::ranges::find_first_of(a, b) != a.end(); }

bool Op::reads(const Bytes& bytes) const {
    return shareAByte(left, bytes) || shareAByte(right, bytes) || shareAByte(pointers, bytes);
}

Op makeMove(Bytes to, Bytes from) {
    Op move;
    move.results = std::move(to);
    move.left = std::move(from);
    return move;
}

Bytes MachineFunction::newRegister(int size) {
    const auto number = static_cast<uint32_t>(registers.size());
    registers.push_back({size, number, std::nullopt});
    Bytes bytes;
    for (int half = 0; half < size; ++half) bytes.push_back(Byte::make(Byte::Kind::Virtual, 2 * number + half));
    return bytes;
}

Bytes MachineFunction::newValue(int size) {
    Bytes bytes;
    for (int done = 0; done < size; done += 2)
        for (const Byte byte : newRegister(std::min(2, size - done))) bytes.push_back(byte);
    return bytes;
}

BlockId MachineFunction::addBlock(Weight weight, LoopId loop) {
    Block& block = blocks.emplace_back();
    block.weight = weight;
    block.loop = loop;
    return static_cast<BlockId>(blocks.size()) - 1;
}

std::vector<int> MachineFunction::countMentions() const {
    std::vector<int> mentions(virtualByteCount());
    for (const Block& block : blocks)
        for (const Op& op : block.ops)
            op.forEachByte([&](const Byte& byte) {
                if (byte.isVirtual()) ++mentions[byte.id];
            });
    return mentions;
}

std::vector<std::vector<BlockId>> MachineFunction::predecessors() const {
    std::vector<std::vector<BlockId>> lists(blocks.size());
    for (size_t from = 0; from < blocks.size(); ++from)
        for (const Edge& edge : blocks[from].successors) lists[edge.to].push_back(static_cast<BlockId>(from));
    return lists;
}

std::vector<BlockId> MachineFunction::reversePostorder() const {
    struct Visit {
        BlockId block;
        std::vector<Edge> pending;
    };
    // What is visited first comes last: the ways out of a loop, and then the less likely ways.
    const auto visitOf = [this](BlockId block) {
        Visit visit{block, blocks[block].successors};
        std::ranges::stable_sort(visit.pending, std::greater(), [&](const Edge& edge) {
            return std::pair(encloses(blocks[block].loop, blocks[edge.to].loop), edge.probability);
        });
        return visit;
    };
    std::vector<BlockId> order;
    std::vector<bool> seen(blocks.size());
    const size_t rootCount = keepsBlockOrder ? blocks.size() : 1;
    for (size_t root = 0; root < rootCount; ++root) {
        if (seen[root]) continue;
        seen[root] = true;
        const auto first = static_cast<std::ptrdiff_t>(order.size());
        std::vector<Visit> path{visitOf(static_cast<BlockId>(root))};
        while (!path.empty()) {
            std::vector<Edge>& pending = path.back().pending;
            if (pending.empty()) {
                order.push_back(path.back().block);
                path.pop_back();
                continue;
            }
            const BlockId to = pending.back().to;
            pending.pop_back();
            if (!seen[to]) path.push_back(visitOf(to));
            seen[to] = true;
        }
        std::reverse(order.begin() + first, order.end());
    }
    return order;
}

bool MachineFunction::encloses(LoopId outer, LoopId inner) const {
    while (inner != outer && inner != noLoop) inner = loopParents[inner];
    return inner == outer;
}

LoopId MachineFunction::commonLoop(LoopId a, LoopId b) const {
    while (!encloses(a, b)) a = loopParents[a];
    return a;
}

namespace {

void printBytes(std::ostream& out, const char* lead, const Bytes& bytes) {
    for (const Byte& byte : bytes) {
        out << std::exchange(lead, " ");
        switch (byte.kind) {
        case Byte::Kind::None: out << '_'; break;
        case Byte::Kind::Constant: out << byte.offset; break;
        case Byte::Kind::Low: out << "<s" << byte.id << '+' << byte.offset; break;
        case Byte::Kind::High: out << ">s" << byte.id << '+' << byte.offset; break;
        case Byte::Kind::Virtual: out << 'v' << byte.id / 2 << '.' << byte.id % 2; break;
        case Byte::Kind::Register: out << 'u' << byte.id; break;
        case Byte::Kind::Static: out << "[s" << byte.id << '+' << byte.offset << ']'; break;
        case Byte::Kind::Indirect: out << "[p" << byte.id << '+' << byte.offset << ']'; break;
        }
    }
}

}  // namespace

void print(std::ostream& out, const MachineFunction& function) {
    constexpr std::array tests{" equal", " below", " less", " clear", " no carry"};
    for (const BlockId id : function.reversePostorder()) {
        const Block& block = function.blocks[id];
        out << 'b' << id << ": weight " << block.weight << ", then";
        for (const Edge& edge : block.successors) out << " b" << edge.to;
        out << '\n';
        for (const Op& op : block.ops) {
            out << "    " << propertiesOf(op.kind).name;
            if (op.kind == OpKind::Branch) out << tests[static_cast<size_t>(op.test)];
            if (op.count) out << ' ' << op.count;
            printBytes(out, "  ", op.results);
            printBytes(out, " = ", op.left);
            printBytes(out, ", ", op.right);
            printBytes(out, " through ", op.pointers);
            out << '\n';
        }
    }
}

}  // namespace elfc::codegen
