// Accesses are counted by weight first. Small variables then fill the page, the busiest for their size first. Indexed
// arrays are put at the start of a page while there is padding to spare, or else kept inside one where that pays.
//
// Static frames grow like a stack that is laid out at compile time: a function's locals and slots start where the
// highest frame of its callees ends. There are two such areas, one in the page and one outside it.
#include "codegen/abi/storage.h"

#include <algorithm>
#include <functional>

#include "codegen/machine/symbols.h"
#include "ir/analysis/indexing.h"

namespace elfc::codegen {

namespace {

static_assert(ir::Costs::pageSize == object::pageSize);

// The last byte is left out, so that stepping past a variable never carries into the page register's high half.
constexpr int pageCapacity = object::pageSize - 1;
constexpr int pageShareOfGlobals = 112;
constexpr int pageShareOfLocals = 190;  // with the globals; spilled values get the rest
constexpr int largestNearObject = 48;
constexpr int nearBytesPerAccess = 2;  // of the page, that a local may take
// Keeping an array inside a page: the instructions that an access saves, and the bytes that the linker may waste.
constexpr double savingOfLowIndex = 3;
constexpr double paddingPerByte = 0.25;
// Beyond this, padding could be what keeps a program from fitting.
constexpr int dataThatLeavesRoom = 24 * 1024;

bool hasInitialValue(const ir::Global& global) {
    return !global.pointers.empty() || std::ranges::any_of(global.bytes, [](uint8_t byte) { return byte != 0; });
}

}  // namespace

const ir::Symbol* objectReached(const ir::Instruction& access, size_t operand) {
    if (operand >= addressCount(access.op)) return nullptr;
    // A block of no bytes may lie just past its object.
    if (isBlockAccess(access.op) && !access.operand(2).isConstant()) return nullptr;
    return objectAccessed(access, operand);
}

void FrameExtent::include(FrameExtent other) {
    near = std::max(near, other.near);
    far = std::max(far, other.far);
}

Storage::Storage(const ir::Module& module, const Weights& weights, const Traits& traits, const Options& options,
                 assemble::List& list)
    : module_(module),
      traits_(traits),
      options_(options),
      list_(list),
      frames_(symbolNamed("__frames")),
      arguments_(symbolNamed("__argument_area")) {
    for (const auto& symbol : module.symbols()) homes_[symbol.get()].start = Byte::at(symbolNamed(symbol->name), 0);
    for (const ir::Global* global : module.globals()) homes_[global].start.isApart = global->isConstant;
    if (!options.isWholeProgram) return;
    measureUsage(weights);
    if (traits.hasPageRegister) fillPage();
    placeGlobals();
    for (const ir::Global* global : inPage_) initialiseInPage(*global);
}

SymbolId Storage::symbolNamed(const std::string& cName) const {
    return list_.symbol(std::string(traits_.symbolPrefix) + cName);
}

void Storage::measureUsage(const Weights& weights) {
    for (const ir::Function* function : module_.functions()) {
        for (const ir::Block* block : function->blocks()) {
            const Weight weight = weights[function].of(block);
            for (const ir::Instruction* access : *block) {
                for (size_t i = 0; i < access->operands().size(); ++i) {
                    const ir::Symbol* object = objectReached(*access, i);
                    if (!object) continue;
                    Usage& usage = usage_[object];
                    usage.isVolatile |= access->isVolatile;
                    if (!access->operand(i).isAddress()) {
                        usage.indexed += weight;
                        usage.isIndexed = true;
                    } else if (isLoadOrStore(access->op)) {
                        usage.direct += 1 + weight;
                    }
                }
            }
        }
    }
}

void Storage::fillPage() {
    page_ = symbolNamed("__page");
    std::vector<const ir::Global*> candidates;
    for (const ir::Global* global : module_.globals()) {
        if (global->isPinned || global->liesWithConstants() || global->size > largestNearObject) continue;
        // An access saves three bytes, which is also what each byte of an initial value costs.
        if (usage_[global].direct > (hasInitialValue(*global) ? global->size + 1 : 0)) candidates.push_back(global);
    }
    const auto merit = [this](const ir::Global* global) { return usage_[global].direct / std::max(global->size, 1); };
    std::ranges::stable_sort(candidates, std::greater(), merit);
    for (const ir::Global* global : candidates) {
        if (pageGlobalsSize_ + global->size > pageShareOfGlobals) continue;
        homes_[global] = {frameStart({}, true), true};
        pageGlobalsSize_ += global->size;
        inPage_.push_back(global);
    }
}

void Storage::placeGlobals() {
    std::vector<const ir::Global*> arrays;
    int total = 0;
    for (const ir::Global* global : module_.globals()) {
        total += global->size;
        if (usage_[global].isIndexed && !homes_[global].start.isNear && !global->hardware.address)
            arrays.push_back(global);
    }
    for (const ir::Function* function : module_.functions())
        for (const auto& local : function->locals) total += local->size;
    std::ranges::stable_sort(arrays, std::greater(), [this](const ir::Global* array) { return usage_[array].indexed; });

    int padding = total < dataThatLeavesRoom ? options_.sparePadding : 0;
    for (const ir::Global* array : arrays) {
        const bool isStored = array->liesWithConstants() || hasInitialValue(*array);
        const bool fitsPage = array->size <= object::pageSize;
        Home& home = homes_[array];
        if (!isStored && padding >= object::pageSize) {
            padding -= object::pageSize;
            aligned_.push_back(home.start.symbol());
            home.isInOnePage = fitsPage;
        } else {
            // The linker can mostly fill the gap before a small array with something else.
            constexpr int smallArray = 32;
            home.isInOnePage = fitsPage && (array->size <= smallArray || pays(usage_[array].indexed, savingOfLowIndex,
                                                                              array->size * paddingPerByte));
        }
    }
    if (padding >= object::pageSize && !traits_.hasStackFrames) aligned_.push_back(frames_);
}

void Storage::initialiseInPage(const ir::Global& global) {
    Bytes value(global.size, Byte::constant(0));
    std::ranges::transform(global.bytes, value.begin(), Byte::constant);
    for (const ir::Global::Pointer& pointer : global.pointers)
        std::ranges::copy(addressOf(place(pointer.target.symbol(), pointer.target.offset())),
                          value.begin() + pointer.offset);
    for (int i = 0; i < global.size; ++i) {
        if (value[i].isConstant(0)) continue;
        pageInitialisation_.results.push_back(place(&global, i));
        pageInitialisation_.left.push_back(value[i]);
    }
}

Byte Storage::place(const ir::Symbol* symbol, int offset) const { return homes_.at(symbol).start.plus(offset); }

Bytes Storage::addressOf(Byte place) const {
    const bool isAligned = std::ranges::find(aligned_, place.symbol()) != aligned_.end();
    Byte high = place.addressHigh();
    high.isAligned = isAligned;
    return {isAligned ? Byte::constant(place.offset) : place.addressLow(), high};
}

std::optional<Byte> Storage::pageOf(const ir::Symbol* symbol) const {
    const auto home = homes_.find(symbol);
    if (home == homes_.end() || !home->second.isInOnePage) return std::nullopt;
    return home->second.start.addressHigh();
}

void Storage::placeLocals(const ir::Function& function, FrameExtent& extent) {
    const bool knowsPages = std::ranges::find(aligned_, frames_) != aligned_.end();
    for (const auto& local : function.locals) {
        const Usage& usage = usage_[local.get()];
        const bool isNear = page_ && usage.direct * nearBytesPerAccess >= local->size &&
                            local->size <= largestNearObject &&
                            pageGlobalsSize_ + extent.near + local->size <= pageShareOfLocals;
        const bool wantsOnePage = knowsPages && usage.isIndexed && local->size <= object::pageSize;
        const int roomInPage = object::pageSize - extent.far % object::pageSize;
        if (!isNear && wantsOnePage && local->size > roomInPage) extent.far += roomInPage;
        homes_[local.get()] = {frameStart(extent, isNear), isNear || wantsOnePage};
        reserve(extent, isNear, local->size);
    }
}

bool Storage::fitsNear(FrameExtent extent, int size) const {
    return page_ && pageGlobalsSize_ + extent.near + size <= pageCapacity;
}

Byte Storage::frameStart(FrameExtent extent, bool isNear) const {
    Byte start = isNear ? Byte::at(*page_, pageGlobalsSize_ + extent.near) : Byte::at(frames_, extent.far);
    start.isNear = isNear;
    return start;
}

void Storage::reserve(FrameExtent& extent, bool isNear, int size) {
    (isNear ? extent.near : extent.far) += size;
    if (!traits_.hasStackFrames) extent_.include(extent);
}

Byte Storage::slotApart(int size) {
    const SymbolId symbol = symbolNamed("__slot." + std::to_string(slotsApart_.size()));
    slotsApart_[symbol] = size;
    return Byte::at(symbol, 0);
}

std::set<SymbolId> Storage::movableVariables() const {
    constexpr int largestScalar = 8;
    std::set<SymbolId> symbols;
    for (const auto& [symbol, size] : slotsApart_) symbols.insert(symbol);
    for (const ir::Global* global : module_.globals()) {
        const ir::Hardware& hardware = global->hardware;
        const auto usage = usage_.find(global);
        if (ir::isPrivate(*global) && !global->isExposed && global->size <= largestScalar && !hardware.address &&
            hardware.section.empty() && hardware.alignment <= 1 && usage != usage_.end() && !usage->second.isIndexed &&
            !usage->second.isVolatile)
            symbols.insert(place(global).symbol());
    }
    return symbols;
}

Byte Storage::argumentArea(int offset) {
    argumentsSize_ = std::max(argumentsSize_, offset + 1);
    return Byte::at(arguments_, offset);
}

std::vector<SharedMemory> Storage::sharedMemory(FrameExtent extent, bool withArguments) const {
    if (traits_.hasStackFrames) return {};
    std::vector<SharedMemory> areas{{frames_, extent.far}};
    if (page_) areas.push_back({frameStart({}, true).address(), extent.near});
    if (withArguments) {
        areas.push_back({arguments_, argumentsSize_});
        if (ir::Symbol* block = module_.find("__foreign_arguments"))
            areas.push_back({place(block).address(), block->asGlobal()->size});
    }
    std::erase_if(areas, [](const SharedMemory& area) { return area.size == 0; });
    return areas;
}

StackFrame Storage::stackFrame(FrameExtent extent) const {
    if (!traits_.hasStackFrames) return {};
    const ir::Symbol* arguments = module_.find("__foreign_arguments");
    return {frames_, arguments ? place(arguments).symbol() : list_.newLabel(), extent.far};
}

Byte Storage::constantTable(const std::vector<uint8_t>& bytes) {
    const auto [entry, isNew] = tables_.try_emplace(bytes);
    if (isNew) entry->second = symbolNamed("__table." + std::to_string(tables_.size()));
    return Byte::at(entry->second, 0);
}

assemble::Unit Storage::unitOf(const ir::Global& global) const {
    const Home& home = homes_.at(&global);
    assemble::Unit unit;
    unit.symbol = home.start.symbol();
    unit.binding = bindingOf(global);
    unit.section = global.liesWithConstants() ? object::Section::Constant
                   : hasInitialValue(global)  ? object::Section::Data
                                              : object::Section::Zeroed;
    if (global.hardware.section == unclearedSection) unit.section = object::Section::Uncleared;
    unit.placement.address = global.hardware.address;
    unit.placement.withinPage = home.isInOnePage;
    unit.placement.alignment = global.hardware.alignment;
    if (std::ranges::find(aligned_, unit.symbol) != aligned_.end()) unit.placement.alignment = object::pageSize;
    if (global.position.origin) unit.items.emplace_back(positionIn(list_, global.position));

    int done = 0;
    const auto writeUpTo = [&](int end) {
        const int given = !object::isStored(unit.section) ? 0 : static_cast<int>(global.bytes.size());
        const int split = std::clamp(given, done, end);
        if (split > done)
            unit.items.emplace_back(assemble::Bytes{{global.bytes.begin() + done, global.bytes.begin() + split}});
        if (end > split) unit.items.emplace_back(assemble::Space{end - split});
    };
    for (const ir::Global::Pointer& pointer : global.pointers) {
        writeUpTo(pointer.offset);
        unit.items.emplace_back(assemble::Word{place(pointer.target.symbol(), pointer.target.offset()).address()});
        done = pointer.offset + 2;
    }
    writeUpTo(global.size);
    return unit;
}

void Storage::writeArea(SymbolId symbol, int size, object::Placement placement) {
    list_.units.push_back(
        {symbol, object::Binding::Local, object::Section::Uncleared, placement, {assemble::Space{size}}});
}

void Storage::writeUnits() {
    for (const ir::Global* global : module_.globals())
        if (!homes_.at(global).start.isNear) list_.units.push_back(unitOf(*global));
    object::Placement inOnePage;
    inOnePage.withinPage = options_.isWholeProgram;
    for (const auto& [bytes, symbol] : tables_)
        list_.units.push_back(
            {symbol, object::Binding::Local, object::Section::Constant, inOnePage, {assemble::Bytes{bytes}}});

    object::Placement frames;
    if (std::ranges::find(aligned_, frames_) != aligned_.end()) frames.alignment = object::pageSize;
    writeArea(frames_, extent_.far, frames);
    writeArea(arguments_, argumentsSize_, {});
    for (const auto& [symbol, size] : slotsApart_) writeArea(symbol, size, {});
    if (!page_) return;
    writeArea(*page_, extent_.near + 1, inOnePage);
    assemble::Unit& page = list_.units.back();
    page.binding = object::Binding::Exported;
    std::vector<assemble::Item> variables;
    for (const ir::Global* global : inPage_) {
        page.section = object::Section::Zeroed;
        variables.emplace_back(assemble::Label{symbolNamed(global->name)});
        variables.emplace_back(assemble::Space{global->size});
    }
    page.items.insert(page.items.begin(), variables.begin(), variables.end());
}

}  // namespace elfc::codegen
