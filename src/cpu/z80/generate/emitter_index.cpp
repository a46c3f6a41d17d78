// IX and IY on a CPU that cannot name their halves. The recipes still may: any such instruction can be done by way of
// the stack. That is dear, so an operation may instead move the whole pair to or from a free one, and the allocator
// learns from the prices to keep only pointers and little-used words there.
#include <algorithm>

#include "cpu/z80/generate/emitter.h"
#include "cpu/z80/registers.h"

namespace elfc::z80 {

using namespace codegen;

namespace {

// The places of these are a convention, which no instruction reads or writes.
bool onlyNamesPlaces(const Op& op) { return (op.kind == OpKind::Enter || op.kind == OpKind::Return) && !op.site; }

}  // namespace

// No instruction names both a half and HL, so HL can stand in. The other registers and the flags are kept.
void Emitter::runOnIndexHalf(Mnemonic mnemonic, Operand first, Operand second) {
    using enum Mnemonic;
    const Mode index = (isIndexHalf(first.mode) ? first : second).mode <= Mode::Ixl ? Mode::Ix : Mode::Iy;
    const bool writes = isIndexHalf(first.mode) && (mnemonic == Ld || mnemonic == Inc || mnemonic == Dec);
    for (Mode* mode : {&first.mode, &second.mode})
        if (isIndexHalf(*mode)) *mode = *mode == Mode::Ixh || *mode == Mode::Iyh ? Mode::H : Mode::L;
    emit(make(Push, index));
    pushed(2);
    emit(make(Ex, Mode::AtSp, Mode::Hl));
    emit(make(mnemonic, first, second));
    if (writes) emit(make(Ex, Mode::AtSp, Mode::Hl));
    emit(make(Pop, writes ? index : Mode::Hl));
    pushed(-2);
}

void Emitter::copyIndexSources() {
    if (hasIndexHalves_ || onlyNamesPlaces(op_) || op_.kind == OpKind::Call) return;
    for (const Pair index : {ix, iy}) {
        if (!((unitsOf(op_.left) | unitsOf(op_.right)) & pairMask(index)) || !chooses()) continue;
        const std::optional<Pair> free = chooses() ? freePair({de, bc}, true) : freePair({hl, de, bc}, true);
        if (!free) return fail();
        walk(index, 0);
        overwritePair(*free);
        copyThroughStack(*free, index);
    }
}

void Emitter::divertIndexResult() {
    diversion_.reset();
    if (hasIndexHalves_ || onlyNamesPlaces(op_)) return;
    const UnitMask results = unitsOf(op_.results);
    const Pair index = results & pairMask(ix) ? ix : iy;
    if ((results & pairMask(index)) != pairMask(index)) return;
    const auto through = static_cast<Pair>(choose(1 + hl));
    if (through == 0) return;
    consult(pairMask(through));
    if ((liveAfter_ | results) & pairMask(through)) return fail();
    diversion_ = {index, through, liveAfter_};
    for (Byte& result : op_.results)
        if (result.mask() & pairMask(index)) result = wordIn(through)[result.unit() - lowOf(index)];
    liveAfter_ = (liveAfter_ & ~pairMask(index)) | pairMask(through);
}

void Emitter::finishOperation() {
    if (!diversion_) return;
    walk(diversion_->through, 0);
    release(pairMask(diversion_->index));
    overwritePair(diversion_->index);
    copyThroughStack(diversion_->index, diversion_->through);
    liveAfter_ = diversion_->liveAfter;
}

}  // namespace elfc::z80
