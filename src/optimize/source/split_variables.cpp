// Splits a struct variable into a variable for each member, so that all later passes and the back end tell the members
// apart, and place each by itself. Members that are never used vanish, unless they follow an array.
//
// A pointer to the struct, or to a struct inside it, becomes the address of the piece at its start. That serves as long
// as the pointer is only handed round, compared for equality, and used to name members where it can point nowhere else.
// Any other use keeps the bytes that it may point to in one piece.
#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "ir/edit.h"
#include "ir/rewrite/calls.h"
#include "ir/rewrite/rewrite.h"
#include "optimize/analysis/static_locals.h"
#include "optimize/source/passes.h"

namespace elfc::optimize {

using namespace ir;

namespace {

// A fill or copy of the whole struct becomes one for each piece, which the other accesses must pay for.
constexpr int accessesForBlockPiece = 2;

struct Piece {
    int begin = 0;
    int end = 0;
    bool endsWithArray = false;
    Global* variable = nullptr;
};

// An instruction whose address is known to lie `offset` bytes into the struct, before its sums.
struct Use {
    Instruction* user = nullptr;
    MemberAddress address;
    int offset = 0;
    Part part;  // that it stays in

    bool isBlock() const { return isBlockAccess(user->op); }
};

class VariableSplitter {
public:
    VariableSplitter(Module& module, const Context& context, const PointsTo& source)
        : module_(module), source_(source), graph_(module), statics_(module, graph_, context.spareFrameBytes()) {}

    bool run() {
        for (const Global* global : module_.globals())
            for (const Global::Pointer& pointer : global->pointers) keepIfInner(pointer.target);
        forEachInstruction([&](Instruction& instruction) { findKept(instruction); });
        forEachInstruction([&](Instruction& instruction) { findUse(instruction); });
        for (const Part& part : kept_) extents_[part.object].push_back({part.begin, part.end, part.isArray});
        std::vector<Symbol*> replaced;
        for (const auto& [object, uses] : uses_)
            if (split(object, uses)) replaced.push_back(source_.symbolOf(object));
        if (replaced.empty()) return false;
        for (const auto& symbol : module_.symbols()) replaceAddresses(*symbol, starts_);
        return true;
    }

private:
    template <typename Visit>
    void forEachInstruction(Visit visit) {
        for (const Function* function : module_.functions())
            for (const Block* block : function->blocks())
                for (Instruction* instruction : *block) visit(*instruction);
    }

    Part wholeOf(const Symbol* symbol) const { return source_.partOf(source_.objectOf(symbol)); }

    void keepAll(Value pointer) {
        for (const int target : source_.sourcesOf(pointer).members()) kept_.insert(source_.partOf(target));
    }

    void keepIfInner(Value value) {
        if (value.isAddress() && value.offset() != 0) keepAll(value);
    }

    // Two pointers into different parts of one object can tell its layout. Even equality can, at the end of an array.
    void keepIfCompared(Value left, Value right, bool isOrdered) {
        std::multimap<int, Part> partsByObject;
        for (const int target : source_.sourcesOf(left).members())
            partsByObject.emplace(source_.partOf(target).object, source_.partOf(target));
        for (const int target : source_.sourcesOf(right).members()) {
            const Part& part = source_.partOf(target);
            for (auto [entry, end] = partsByObject.equal_range(part.object); entry != end; ++entry) {
                const Part& other = entry->second;
                const bool meet =
                    (part.isArray && part.end == other.begin) || (other.isArray && other.end == part.begin);
                if (isOrdered ? part != other : meet) kept_.insert(source_.partOf(part.object));
            }
        }
    }

    // The use, if its pointer can have only one value, provided that the part which that points to is not kept.
    std::optional<Use> useBy(Instruction& user) const {
        const Value pointer = user.operand(0);
        const int size = isMemberMark(user) ? 0 : bytesTouchedBy(user);
        if (size && pointer.isAddress()) {
            const auto offset = static_cast<int>(pointer.bits());
            return Use{&user, {pointer, {}}, offset, {wholeOf(pointer.symbol()).object, offset, offset + size}};
        }
        const bool isWholeBlock = size && isBlockAccess(user.op);
        const std::optional<MemberAddress> address = isWholeBlock ? MemberAddress{pointer, {}} : memberAddressOf(user);
        const std::optional<int> target = address ? source_.onlyPartOf(address->record) : std::nullopt;
        if (!target) return std::nullopt;
        const Part record = source_.partOf(*target);
        if (record.isArray || record.size() != (isWholeBlock ? size : user.member.recordSize)) return std::nullopt;
        const int offset = address->record.isAddress() ? address->record.offset() : record.begin;
        return Use{&user, *address, offset, isWholeBlock ? record : source_.partTouched(*target, user.member, size)};
    }

    void keepTouched(const Instruction& user, Value pointer) {
        keepTouched(pointer, user.member, isMemberMark(user) ? 0 : bytesTouchedBy(user));
    }

    void keepTouched(Value pointer, const Member& member, int size) {
        keepAll(pointer);
        for (const int target : source_.sourcesOf(pointer).members())
            if (!source_.staysIn(target, member, size)) kept_.insert(source_.partOf(source_.partOf(target).object));
    }

    void findKept(Instruction& user) {
        const std::span<const Value> operands = user.operands();
        if (isStructMark(user)) return keepIfInner(operands[0]);
        const bool isSum = user.op == Op::Add || user.op == Op::Sub;
        const bool isInMemberAddress = isOnlyInMemberAddresses(user);
        const bool namesPlace = isAccess(user.op) || isMemberMark(user);
        for (const Value operand : operands.subspan(namesPlace || isInMemberAddress ? 1 : 0)) keepIfInner(operand);
        if (namesPlace) {
            const bool isKnown = useBy(user).has_value();
            if (!isKnown) keepTouched(user, operands[0]);
            if (user.op == Op::Copy) keepTouched(user, operands[1]);
            if (isMemberMark(user) && (user.isInArray || !isKnown)) keepAll(&user);
        } else if ((user.op == Op::Sub && user.isNumber) || user.op == Op::Compare) {
            if (user.block()->function()->libraryName.empty())
                keepIfCompared(operands[0], operands[1], user.op == Op::Sub || !isEquality(user.condition));
        } else if (isSum && !isInMemberAddress) {
            keepAll(&user);
        } else if (user.op == Op::Call) {
            const Signature& signature = *user.signature;
            // The analysis does not follow what printf is given.
            for (int i = 0; i < std::ssize(signature.parameters); ++i)
                if (signature.parameters[i].aggregateSize || (signature.isVariadic() && i >= signature.namedCount))
                    keepTouched(operands[i + 1], {}, signature.parameters[i].aggregateSize);
        }
    }

    void findUse(Instruction& user) {
        std::optional<Use> use = isAccess(user.op) || isMemberMark(user) ? useBy(user) : std::nullopt;
        if (!use) return;
        const Value record = use->address.record;
        // A part that is kept moves as a whole, and pointers to it stay right.
        if (!record.isAddress() && kept_.contains(source_.partOf(*source_.onlyPartOf(record)))) return;
        const Part& part = use->part;
        const bool isIndexed = !isMemberMark(user) && bytesTouchedBy(user) < part.size();
        if (!use->isBlock())
            extents_[part.object].push_back({part.begin, isMemberMark(user) ? part.begin + 1 : part.end, isIndexed});
        uses_[part.object].push_back(std::move(*use));
    }

    bool maySplit(int object) const {
        Symbol* symbol = source_.symbolOf(object);
        if (!symbol || symbol->asFunction() || !isPrivate(*symbol) || symbol->isExposed) return false;
        if (!symbol->libraryName.empty()) return false;  // more of the library may yet be linked
        if (source_.escaped().contains(object) || source_.storedOutside().contains(object)) return false;
        const Hardware& hardware = symbol->hardware;
        if (hardware.address || hardware.alignment != 1 || !hardware.section.empty()) return false;
        return symbol->asGlobal() ? !symbol->asGlobal()->liesWithConstants() : sizeOf(symbol) > largestScalarLocal;
    }

    std::vector<Piece> piecesOf(int object) {
        std::vector<Piece>& extents = extents_[object];
        extents.push_back({0, 1});
        if (const Global* global = source_.symbolOf(object)->asGlobal())
            for (const Global::Pointer& pointer : global->pointers)
                extents.push_back({pointer.offset, pointer.offset + bytesOf(Width::Word)});
        std::ranges::sort(extents, {}, &Piece::begin);
        std::vector<Piece> pieces;
        for (const Piece& extent : extents) {
            if (pieces.empty() || extent.begin >= pieces.back().end) pieces.push_back(extent);
            Piece& last = pieces.back();
            if (extent.end > last.end) last = {last.begin, extent.end};
            last.endsWithArray |= extent.end == last.end && extent.endsWithArray;
        }
        // What follows an array and is never named is there for the array to run on into.
        const int size = sizeOf(source_.symbolOf(object));
        for (size_t i = 0; i < pieces.size(); ++i)
            if (pieces[i].endsWithArray)
                pieces[i].end = i + 1 < pieces.size() ? pieces[i + 1].begin : std::max(pieces[i].end, size);
        return pieces;
    }

    bool split(int object, const std::vector<Use>& uses) {
        if (!maySplit(object)) return false;
        Symbol* symbol = source_.symbolOf(object);
        std::vector<Piece> pieces = piecesOf(object);
        const auto blocks = std::ranges::count_if(uses, &Use::isBlock);
        if (pieces.size() < 2 || pieces.front().begin < 0 || pieces.back().end > sizeOf(symbol) ||
            std::ranges::none_of(uses, [](const Use& use) { return use.user->member.tag; }) ||
            blocks * std::ssize(pieces) * accessesForBlockPiece > std::ssize(uses))
            return false;
        const Global* whole = symbol->asGlobal() ? symbol->asGlobal() : statics_.makeVariable(*symbol->asLocal());
        if (!whole) return false;
        for (Piece& piece : pieces) piece.variable = makeVariable(*whole, piece);
        for (const Use& use : uses) use.isBlock() ? rewriteBlock(use, pieces) : rewrite(use, pieces);
        starts_.symbols[symbol] = Value::address(pieces.front().variable);
        return true;
    }

    Global* makeVariable(const Global& whole, const Piece& piece) {
        Global* variable = module_.addGlobal(whole.name + "." + std::to_string(piece.begin), Linkage::Internal);
        variable->size = piece.end - piece.begin;
        variable->position = whole.position;
        variable->file = whole.file;
        variable->hardware = whole.hardware;
        const auto byteAt = [&](int offset) {
            return whole.bytes.begin() + std::min<std::ptrdiff_t>(offset, std::ssize(whole.bytes));
        };
        variable->bytes.assign(byteAt(piece.begin), byteAt(piece.end));
        for (const Global::Pointer& pointer : whole.pointers)
            if (pointer.offset >= piece.begin && pointer.offset < piece.end)
                variable->pointers.push_back({pointer.offset - piece.begin, pointer.target});
        return variable;
    }

    static void rewrite(const Use& use, const std::vector<Piece>& pieces) {
        const Piece& piece = *std::ranges::upper_bound(pieces, use.part.begin, {}, &Piece::end);
        Instruction* user = use.user;
        // The address of a first member stays null if that of the struct is.
        if (!use.address.record.isAddress() && isMemberMark(*user) && use.part.begin == use.offset) return;
        int offset = use.offset - piece.begin;
        for (const Instruction* sum : use.address.sums)
            if (sum->operand(1).isConstant()) offset += sum->operand(1).offset();
        Value address = Value::address(piece.variable, offset);
        for (const Instruction* sum : use.address.sums)
            if (!sum->operand(1).isConstant())
                address = Builder(user).add(Op::Add, Width::Word, {address, sum->operand(1)});
        user->setOperand(0, address);
        // The piece is an array of structs, or one struct, if the path goes on from all of it.
        const Member& member = user->member;
        const int size = piece.variable->size;
        if (member.inner[0].tag && !member.inner[1].tag && member.size() == size && member.inner[0].recordSize <= size)
            piece.variable->recordTag = member.inner[0].tag;
        user->member = Member{user->member.inner[0]}.then(user->member.inner[1]);
    }

    static void rewriteBlock(const Use& use, const std::vector<Piece>& pieces) {
        Instruction* block = use.user;
        for (const Piece& piece : pieces) {
            const int begin = std::max(piece.begin, use.part.begin);
            const int end = std::min(piece.end, use.part.end);
            if (begin >= end) continue;
            Value source = block->operand(1);
            if (block->op == Op::Copy) source = Rewriter(block).binary(Op::Add, source, begin - use.part.begin);
            const Value to = Value::address(piece.variable, begin - piece.begin);
            Instruction* made =
                Builder(block).add(block->op, Width::None, {to, source, Value::constant(Width::Word, end - begin)});
            static_cast<Attributes&>(*made) = *block;
        }
        block->erase();
    }

    Module& module_;
    const PointsTo& source_;
    const CallGraph graph_;
    StaticLocals statics_;
    std::set<Part> kept_;
    std::map<int, std::vector<Use>> uses_;       // by object
    std::map<int, std::vector<Piece>> extents_;  // likewise: the bytes that must stay together
    CloneMap starts_;
};

}  // namespace

bool splitVariables(Module& module, const Context& context, const PointsTo& source) {
    return VariableSplitter(module, context, source).run();
}

}  // namespace elfc::optimize
