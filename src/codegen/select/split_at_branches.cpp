// Lets a value have another place on one side of a branch, if it never comes back to where the other side still has it.
// So an early exit can use a parameter where it arrives, though the rest of the function wants it elsewhere.
//
// A register's life is cut into a piece for each block, and once more where a side begins. Pieces that meet at an edge
// are joined, as are those with too few uses to matter. Each set that is left becomes a register, and each cut a copy.
#include <algorithm>
#include <map>
#include <utility>

#include "codegen/machine/liveness.h"
#include "codegen/select/passes.h"

namespace elfc::codegen {

namespace {

constexpr Weight hotSideWeight = 1;
constexpr int fewestUses = 3;

class BranchSplitter {
public:
    explicit BranchSplitter(MachineFunction& function)
        : function_(function),
          liveness_(function),
          order_(function.reversePostorder()),
          atStart_(function.blocks.size()),
          inside_(function.blocks.size()) {}

    void run() {
        const std::vector<std::vector<BlockId>> predecessors = function_.predecessors();
        for (const BlockId id : order_) {
            const Block& block = function_.blocks[id];
            const bool isSide = predecessors[id].size() == 1 && !block.isOnEdge && block.weight >= hotSideWeight &&
                                function_.blocks[predecessors[id][0]].successors.size() > 1;
            createPieces(id, isSide);
        }
        for (const BlockId id : order_)
            for (const Edge& edge : function_.blocks[id].successors)
                for (const auto& [original, piece] : atStart_[edge.to]) join(inside_[id].at(original), piece);
        for (auto id = order_.rbegin(); id != order_.rend(); ++id)
            for (const auto& [original, piece] : atStart_[*id])
                if (const int own = inside_[*id].at(original); pieces_[find(own)].uses < fewestUses) join(piece, own);
        isTaken_.resize(function_.registers.size());
        for (const BlockId id : order_) rename(id);
    }

private:
    using Register = uint32_t;
    using Pieces = std::map<Register, int>;
    struct Piece {
        int joinedTo = 0;
        int uses = 0;
        std::optional<Register> name;
    };

    int newPiece() {
        pieces_.push_back({static_cast<int>(pieces_.size()), 0, {}});
        return pieces_.back().joinedTo;
    }
    int find(int piece) {
        while (pieces_[piece].joinedTo != piece)
            piece = pieces_[piece].joinedTo = pieces_[pieces_[piece].joinedTo].joinedTo;
        return piece;
    }
    void join(int a, int b) {
        if ((a = find(a)) == (b = find(b))) return;
        pieces_[b].joinedTo = a;
        pieces_[a].uses += pieces_[b].uses;
    }

    void createPieces(BlockId id, bool isSide) {
        for (const uint32_t byte : liveness_.atStart(id)) {
            if (atStart_[id].contains(byte / 2)) continue;
            const int arriving = atStart_[id][byte / 2] = newPiece();
            inside_[id][byte / 2] = isSide && !function_.registers[byte / 2].constant ? newPiece() : arriving;
        }
        for (const Op& op : function_.blocks[id].ops) {
            std::vector<Register> counted;
            op.forEachByte([&](const Byte& byte) {
                if (!byte.isVirtual() || std::ranges::count(counted, byte.virtualRegister())) return;
                counted.push_back(byte.virtualRegister());
                if (!inside_[id].contains(counted.back())) inside_[id][counted.back()] = newPiece();
                ++pieces_[inside_[id][counted.back()]].uses;
            });
        }
    }

    Byte renamed(uint32_t byte, const Pieces& pieces) {
        const Register original = byte / 2;
        std::optional<Register>& name = pieces_[find(pieces.at(original))].name;
        if (!name && isTaken_[original]) {
            name = function_.newRegister(1)[0].virtualRegister();
            function_.registers[*name] = function_.registers[original];
        }
        isTaken_[original] = true;
        name = name.value_or(original);
        return Byte::make(Byte::Kind::Virtual, 2 * *name + byte % 2);
    }

    void rename(BlockId id) {
        std::vector<uint32_t> live(liveness_.atStart(id).begin(), liveness_.atStart(id).end());
        std::ranges::sort(live);
        std::vector<Op> copies;
        for (const uint32_t byte : live) {
            const Byte before = renamed(byte, atStart_[id]);
            const Byte after = renamed(byte, inside_[id]);
            if (before == after) continue;
            if (copies.empty() || copies.back().left.size() == widestMove) copies.emplace_back();
            copies.back().results.push_back(after);
            copies.back().left.push_back(before);
        }
        std::vector<Op>& ops = function_.blocks[id].ops;
        for (Op& op : ops)
            op.forEachByte([&](Byte& byte) {
                if (byte.isVirtual()) byte = renamed(byte.id, inside_[id]);
            });
        ops.insert(ops.begin(), copies.begin(), copies.end());
    }

    MachineFunction& function_;
    Liveness liveness_;
    std::vector<BlockId> order_;
    std::vector<Piece> pieces_;
    std::vector<Pieces> atStart_;  // by block
    std::vector<Pieces> inside_;
    std::vector<bool> isTaken_;  // by register: some piece has kept its name
};

}  // namespace

void splitAtBranches(MachineFunction& function) { BranchSplitter(function).run(); }

}  // namespace elfc::codegen
