// The steps of the back end. `Generator::compile` takes one function through them: select, improve, allocate, emit and
// lay out. Callees are compiled before their callers, so that each call knows its callee's convention, the registers
// that it changes and where its frame ends. Repeated code is shared last, over the whole program.
#include "codegen/generate.h"

#include <algorithm>
#include <ostream>
#include <unordered_map>

#include "codegen/abi/boundary.h"
#include "codegen/abi/call_tally.h"
#include "codegen/abi/recursion.h"
#include "codegen/abi/second_returns.h"
#include "codegen/allocate/allocate.h"
#include "codegen/emit/emit_blocks.h"
#include "codegen/emit/layout.h"
#include "codegen/emit/mark_sites.h"
#include "codegen/machine/symbols.h"
#include "codegen/machine/verify.h"
#include "codegen/select/passes.h"
#include "codegen/select/selector.h"
#include "ir/stacks.h"
#include "support/diagnostics.h"

namespace elfc::codegen {

namespace {

// What code that the compiler cannot see is assumed to take of the stack.
constexpr int foreignStack = 128;

bool sharesCode(const Options& options) {
    return options.isWholeProgram && !options.isLibrary && options.goal != Goal::QuickBuild;
}

Traits traitsFor(const Target& target, const Options& options) {
    Traits traits = options.stress.applyTo(target.traits());
    if (!sharesCode(options)) traits.sharingUnits = 0;
    return traits;
}

bool isPlaced(const ir::Function& function) { return function.hardware.address || !function.hardware.section.empty(); }

// Whether its cold code gains more by sharing than its callers may lose by doing without a register.
bool gainsBySharing(const MachineFunction& function) {
    constexpr double instructionsToSpill = 2;
    double bytes = 0;
    for (const Block& block : function.blocks)
        bytes += bytesSavedBySharing(block.weight) * static_cast<double>(block.ops.size());
    return !pays(function.blocks[0].weight, instructionsToSpill, bytes);
}

class Generator {
public:
    Generator(ir::Module& module, Boundary& boundary, Target& target, const Options& options, Program& program)
        : target_(target),
          program_(program),
          boundary_(boundary),
          calls_(module),
          handlers_(module, calls_),
          weights_(module, calls_, options, target.traits().sharingUnits != 0),
          storage_(module, weights_, target.traits(), options, program.list),
          conventions_(target, options, storage_),
          context_{module, options, target.traits(), calls_, weights_, program.list, storage_, conventions_, handlers_},
          surroundings_{program.list, storage_.page(), options.isWholeProgram, storage_.stackFrame({})},
          traits_(traitsFor(target, options)),
          emitter_(target.makeEmitter(traits_, surroundings_)) {
        emitter_->setStress(options.stress);
    }

    void run() {
        boundary_.setConventions(conventions_, storage_);
        boundary_.connectRoutines(conventions_, program_.list);
        for (const std::vector<ir::Function*>& component : calls_.bottomUp())
            if (handlers_.reach(*component[0])) compileComponent(component);
        handlerFrames_ = allFrames_;
        for (const std::vector<ir::Function*>& component : calls_.bottomUp())
            if (!handlers_.reach(*component[0])) compileComponent(component);
        program_.deepestStack += handlers_.addEntries(target_, conventions_, storage_, frames_, surroundings_);
        const Handlers::Hooks hooks = handlers_.describeHooks(conventions_, storage_, frames_);
        program_.deepestStack += hooks.stack;
        if (ir::Symbol* handler = context_.module.find("__stack_overflow"); handler && program_.hasRecursion)
            program_.deepestStack += conventions_.of(*handler->asFunction()).stack;
        if (hasStackFrames_) program_.deepestStack += target_.traits().stackOvershoot;
        std::vector<CompiledFunction> inSourceOrder;
        for (const ir::Function* function : context_.module.functions())
            inSourceOrder.push_back(std::move(compiled_.at(function)));
        boundary_.finishFunctions(inSourceOrder, hooks, storage_, program_.list);
        target_.finish(inSourceOrder, surroundings_);
        boundary_.addUnits(storage_, program_.list);
        storage_.writeUnits();
        // Sharing turns operands into data.
        program_.usesPage = storage_.page() && refersTo(*storage_.page());
        share();
        if (context_.options.keepsVariablesInCode)
            target_.moveVariablesIntoCode(program_.list,
                                          {storage_.movableVariables(), sharable_.blockWeights, placedFunctions()});
        program_.busyRoutines = routineCalls_.busyOnes(context_.module, program_.list);
    }

private:
    // What a function, with all that it calls, takes from its callers.
    struct Footprint {
        FrameExtent frames;
        UnitMask changes = 0;
        int stack = 0;
        int stackBelowLocals = 0;  // the part of it that pushes and calls take
        int uncheckedStack = 0;    // what the functions without a check push, all together
    };

    void compileComponent(const std::vector<ir::Function*>& component) {
        FrameExtent base = handlerFrames_;
        for (const ir::Function* function : component) {
            if (calls_[function].callsForeignCode) base.include(allFrames_);
            for (const ir::Function* callee : calls_[function].callees) base.include(frames_[callee]);
        }
        // The functions of a cycle share one frame, since each pushes what it needs around its calls of the others.
        Footprint shared{base};
        const std::vector<const ir::Function*> unchecked = findUncheckedFunctions(component, calls_, weights_);
        for (const ir::Function* function : component)
            compile(*function, base, std::ranges::count(unchecked, function) == 0, shared);
        const bool isRecursive = calls_[component[0]].isRecursive;
        // Between two checks of the stack, one function finishes its pushes, each unchecked one may push, and another
        // does all but recur. That one has no locals on the stack yet, since they come after its check.
        if (isRecursive) shared.stack += shared.uncheckedStack + shared.stackBelowLocals;
        nesting_.add(component, static_cast<int>(unchecked.size()));
        for (const ir::Function* function : component) {
            frames_[function] = shared.frames;
            compiled_[function].changes = conventions_.of(*function).changes = shared.changes;
            conventions_.of(*function).stack = shared.stack;
        }
        allFrames_.include(shared.frames);
        program_.hasRecursion |= isRecursive;
        program_.deepestStack = std::max(program_.deepestStack, shared.stack);
    }

    void compile(const ir::Function& source, FrameExtent frames, bool checksStack, Footprint& footprint) {
        const Traits& traits = traits_;
        const Goal goal = context_.options.goal;
        if (traits.hasStackFrames) frames = {};
        if (!context_.keepsLocalsOnStack(source)) storage_.placeLocals(source, frames);
        Selector selector(source, context_, checksStack);
        MachineFunction function = selector.run();
        improve(source, function);
        trace(source, function);

        bool isNear = storage_.fitsNear(frames, 0) && context_.options.stress.draw(compiled_.size(), 3) != 1;
        SlotApart slotApart;
        if (context_.options.keepsVariablesInCode && !traits.hasStackFrames && !handlers_.reach(source))
            slotApart = [this](int size) { return storage_.slotApart(size); };
        const auto allocateFrame = [&] {
            return allocate(function, traits, *emitter_, prices_, storage_.frameStart(frames, isNear), slotApart, goal);
        };
        Allocation allocation = allocateFrame();
        if (isNear && !storage_.fitsNear(frames, allocation.frameSize)) {
            isNear = false;
            allocation = allocateFrame();
        }
        storage_.reserve(frames, isNear, allocation.frameSize);
        function.blocks = std::move(allocation.blocks);
        verify(source, "allocate", [&] { verifyAfterAllocation(function, allocation.live); });
        removeIdleCopies(function, allocation.live);
        trace(source, function);

        CompiledFunction& compiled = compiled_[&source];
        describe(source, function, compiled);
        handlers_.noteCalls(source, function);
        routineCalls_.add(function);
        std::vector<SymbolId> labels(function.blocks.size());
        std::ranges::generate(labels, [this] { return program_.list.newLabel(); });
        std::vector<Emitter::Output> code = emitBlocks(function, allocation.live, labels,
                                                       compiled.exit.value_or(SymbolId::None), traits, *emitter_, goal);
        int pushed = 0;
        for (const Emitter::Output& block : code) {
            footprint.changes |= block.changes;
            pushed = std::max(pushed, block.stack);
        }
        if (goal != Goal::QuickBuild) removeRepeatedTails(function, code, *emitter_);
        while (labels.size() < code.size()) labels.push_back(program_.list.newLabel());
        compiled.unit.items = layOut(function, code, labels, traits, *emitter_, goal);
        if (traits.hasStackFrames) pushed += target_.moveFrameToStack(compiled, storage_.stackFrame(frames));
        footprint.changes |= compiled.changes;
        footprint.frames.include(frames);
        hasStackFrames_ |= selector.stackFrameSize() > 0;
        const int belowLocals = pushed + deepestCall(source, function);
        if (!checksStack) footprint.uncheckedStack += pushed + traits.callStack;
        footprint.stackBelowLocals = std::max(footprint.stackBelowLocals, belowLocals);
        footprint.stack = std::max(footprint.stack, selector.stackFrameSize() + belowLocals);
        if (mayShare(source)) sharable_.units.insert(compiled.unit.symbol);
        if (mayShare(source) && !traits.hasStackFrames) sharable_.ignoreStackDepth.insert(compiled.unit.symbol);
        if (mayShare(source) && gainsBySharing(function)) footprint.changes |= traits.sharingUnits;
        for (size_t i = 0; i < labels.size(); ++i) sharable_.blockWeights[labels[i]] = function.blocks[i].weight;
        if (source.position.origin)
            compiled.unit.items.emplace(compiled.unit.items.begin(), positionIn(program_.list, source.position));
        if (context_.options.sites) markSites(compiled.unit.items, function, labels, program_.list);
    }

    void improve(const ir::Function& source, MachineFunction& function) const {
        const auto check = [&](const char* step) { verify(source, step, [&] { verifyBeforeAllocation(function); }); };
        const auto apply = [&](const char* step, auto pass, const auto&... arguments) {
            pass(function, arguments...);
            check(step);
        };
        check("select");
        apply("remove-dead-bytes", removeDeadBytes);
        if (traits_.countsDownBytes) apply("count-in-bytes", countInBytes);
        apply("fold-memory", foldMemoryAccesses, traits_);
        apply("sink-steps", sinkSteps);
        apply("branch-on-carries", branchOnCarries);
        apply("hoist-copies", hoistCopies);
        if (context_.options.goal != Goal::QuickBuild && !function.keepsBlockOrder)
            apply("split-at-loops", splitAtLoops, traits_);
        apply("tidy-copies", tidyCopies);
        if (context_.options.goal != Goal::QuickBuild && !function.keepsBlockOrder && traits_.hasFewRegisters)
            apply("split-at-branches", splitAtBranches);
    }

    template <typename Check>
    void verify(const ir::Function& source, const std::string& step, Check check) const {
        if (!context_.options.verifies) return;
        try {
            check();
        } catch (const BuildError& fault) {
            throw BuildError("after " + step + ": the machine IR of '" + source.name + "', " + fault.what());
        }
    }

    // Code with a place of its own may run while the rest of the program is out of reach.
    bool mayShare(const ir::Function& source) const {
        const ir::Hardware& hardware = source.hardware;
        const bool mayInterrupt = handlers_.reach(source) && !traits_.hasStackFrames;
        return !source.isLeftAsWritten && !mayInterrupt && !hardware.isHandler() && !hardware.isNonBanked &&
               !isPlaced(source);
    }

    std::set<SymbolId> placedFunctions() const {
        std::set<SymbolId> symbols;
        for (const auto& [source, compiled] : compiled_)
            if (isPlaced(*source)) symbols.insert(storage_.place(source).symbol());
        return symbols;
    }

    void share() {
        const Options& options = context_.options;
        if (!sharesCode(options)) return;
        if (!traits_.hasStackFrames)
            sharable_.ignoreStackDepth.insert(routineCalls_.pureOnes().begin(), routineCalls_.pureOnes().end());
        const Shared shared = target_.share(program_.list, sharable_, options.sharing);
        program_.deepestStack += shared.stackBytes + shared.stackPerCall * nesting_.deepest();
        program_.usesRestarts = shared.usesRestarts;
    }

    void describe(const ir::Function& source, const MachineFunction& function, CompiledFunction& compiled) {
        Convention& convention = conventions_.of(source);
        compiled.convention = &convention;
        compiled.unit.symbol = convention.symbol;
        compiled.unit.binding = bindingOf(source);
        compiled.unit.placement.address = source.hardware.address;
        compiled.isAddressTaken = calls_[&source].isAddressTaken || calls_[&source].isOpenToForeignCode;
        const Op* exit = nullptr;
        for (const Block& block : function.blocks)
            if (!block.ops.empty() && block.ops.back().kind == OpKind::Return) exit = &block.ops.back();
        if (exit) compiled.exit = program_.list.newLabel();
        if (context_.hasFixedConvention(source)) return;

        convention.neverReturns = !exit;
        auto parameter = function.blocks[0].ops[0].results.begin();
        for (Bytes& places : convention.parameters)
            for (Byte& place : places) place = *parameter++;
        convention.results.clear();
        if (exit) convention.results.push_back(exit->left);
    }

    int deepestCall(const ir::Function& source, const MachineFunction& function) {
        int deepest = calls_[&source].callsForeignCode ? std::max(foreignStack, program_.deepestStack) : 0;
        for (const ir::Function* callee : calls_[&source].callees)
            deepest = std::max(deepest, conventions_.of(*callee).stack);
        for (const CallSite& site : function.sites) deepest = std::max(deepest, site.convention->stack);
        return deepest + target_.traits().callStack;
    }

    bool refersTo(SymbolId symbol) const {
        const auto mentions = [symbol](const assemble::Item& item) {
            const auto* instruction = std::get_if<assemble::Instruction>(&item);
            return instruction && instruction->operands[0].symbol == symbol;
        };
        return std::ranges::any_of(
            program_.list.units, [&](const assemble::Unit& unit) { return std::ranges::any_of(unit.items, mentions); });
    }

    void trace(const ir::Function& source, const MachineFunction& function) const {
        if (!context_.options.trace) return;
        *context_.options.trace << source.name << ":\n";
        print(*context_.options.trace, function);
    }

    Target& target_;
    Program& program_;
    Boundary& boundary_;
    ir::CallGraph calls_;
    Handlers handlers_;
    Weights weights_;
    Storage storage_;
    Conventions conventions_;
    ProgramContext context_;
    Surroundings surroundings_;
    Traits traits_;
    std::unique_ptr<Emitter> emitter_;
    PriceCache prices_;
    std::unordered_map<const ir::Function*, CompiledFunction> compiled_;
    std::unordered_map<const ir::Function*, FrameExtent> frames_;
    CallNesting nesting_{calls_};
    RoutineCalls routineCalls_;
    Sharable sharable_;
    FrameExtent allFrames_;
    bool hasStackFrames_ = false;
    FrameExtent handlerFrames_;  // which lie below all others
};

}  // namespace

Program generate(ir::Module& module, Target& target, const Options& options) {
    Program program;
    program.list.name = module.name;
    if (ir::stacksOf(module) == ir::Stacks::Switched) target.useStackFrames();
    Boundary boundary(module, target, options);
    keepValuesAcrossSecondReturns(module);  // those that the boundary has added too
    sharePassedParameters(module, target.traits(), options);
    Generator(module, boundary, target, options, program).run();
    return program;
}

}  // namespace elfc::codegen
