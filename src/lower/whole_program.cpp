#include "lower/whole_program.h"

#include <algorithm>
#include <memory>

#include "codegen/emit/foreign_abi.h"
#include "codegen/emit/options.h"
#include "ir/analysis/call_graph.h"
#include "ir/builder.h"
#include "ir/edit.h"
#include "ir/link/optional_imports.h"
#include "ir/routine.h"
#include "ir/stacks.h"
#include "ir/text/text.h"
#include "lower/assembly.h"
#include "lower/directives.h"
#include "lower/elfc_library.h"
#include "lower/hardware.h"
#include "lower/routines.h"
#include "lower/segments.h"
#include "lower/tasks.h"
#include "lower/z88dk.h"
#include "object/areas.h"

namespace elfc::lower {
namespace {

bool mayRecurse(const ir::Module& program) {
    const ir::CallGraph calls(program);
    const std::vector<ir::Function*> functions = program.functions();
    return std::any_of(functions.begin(), functions.end(),
                       [&](const ir::Function* function) { return calls[function].isRecursive; });
}

std::string whyUndefined(const ir::Symbol& symbol) {
    if (symbol.name == "alloca") return "'alloca' is not supported";
    if (isFromBuiltInHeader(symbol)) return "'" + symbol.name + "' is not available on this target";
    return "undefined symbol '" + symbol.name + "'";
}

bool hasOwn(const ir::Module& program, const std::string& name) {
    const ir::Symbol* own = program.find(name);
    return own && own->linkage != ir::Linkage::Internal && (own->linkage != ir::Linkage::Imported || own->isPinned);
}

// A library module with the constants `__setting_NAME`, and the table of atexit.
std::string settingsForLibc(const ir::Module& program, bool isForSpeed, const Context& context) {
    const systems::Settings& settings = context.target.settings;
    ir::Module module;
    const auto define = [&](const std::string& name, int value) {
        ir::Global* constant = module.addGlobal("__setting_" + name, ir::Linkage::Exported);
        constant->size = 2;
        constant->bytes = {static_cast<uint8_t>(value), static_cast<uint8_t>(value >> 8)};
        constant->isConstant = true;
    };
    for (const char* name :
         {"CLIB_EXIT_STACK_SIZE", "CLIB_MALLOC_HEAP_SIZE", "CONSOLE_COLUMNS", "CONSOLE_ROWS", "MSX_CONSOLE"})
        define(name, settings[name]);
    for (const std::string name : {"putchar", "getchar"}) define("has_" + name, hasOwn(program, name));
    define("for_speed", isForSpeed);
    // The library's own few blocks are not worth the bytes of the quicker `free`.
    define("quick_free", isForSpeed && program.find("free"));
    const int clocksPerCycle = context.processor().cpu().clocksPerCycle;
    define("cycles_per_ms", (settings["CRT_CPU_KHZ"] + clocksPerCycle - 1) / clocksPerCycle);
    define("has_own_start", context.hasOwnStart);
    module.addGlobal("__exit_handlers", ir::Linkage::Exported)->size =
        2 * std::max(settings["CLIB_EXIT_STACK_SIZE"], 1);
    return ir::toText(module);
}

}  // namespace

ir::Module WholeProgram::join(std::vector<ir::Module> modules, systems::ProgramNeeds& needs) {
    ir::Module program = ir::link(std::move(modules), context_.diagnostics);
    needs.hasForeignCode =
        hasAssembly(program) || hasRoutines(program) || !foreign_.objects.empty() || !foreign_.libraries.empty();
    leaveToForeignCode(program);
    if (options_.ownStart) wrapBankedFunctions(program, context_);
    adoptZ88dkConvention(program, &libc_, context_);
    lowerAssembly(program, libc_, context_);
    if (options_.ownStart) leaveEarlyVariables(program, *options_.ownStart);
    const cpu::StackHabits habits = findStackHabits(program, foreign_, context_);
    const bool needsFrames = needsFramePointers(program, options_.foreignNames, context_);
    if (needsFrames || mayLeaveMainStack(habits, context_)) ir::markStacks(program, ir::Stacks::Several);
    addLibc(program);
    completeStart(program);
    if (ir::stacksOf(program) != ir::Stacks::One) prepareForStacks(program, habits, needsFrames, context_);
    lowerHardware(program, options_.foreignNames, needs, context_);
    return program;
}

void WholeProgram::afterOptimising(ir::Module& program) const {
    refuseShiftedVariables(program, context_);
    // Only start-up and generated code enter these, so they need no entry for the foreign ABI.
    for (const char* name : {"__start", "__stack_overflow"}) {
        if (ir::Symbol* symbol = program.find(name)) symbol->isPinned = false;
    }
    if (options_.ownStart) program.find("__start")->isPinned = true;
    for (ir::Function* function : program.functions()) function->isPinned &= !function->hardware.isHandler();
}

bool WholeProgram::isForeignExport(std::string_view name) const {
    return foreignExports_.contains(context_.processor().linkName(name));
}

void WholeProgram::leaveToForeignCode(const ir::Module& program) {
    for (const object::Object* proc : foreign_.libraries) {
        for (const std::string& name : proc->exports()) foreignExports_.insert(name);
    }
    for (const object::Object* object : foreign_.objects) {
        for (const std::string& name : object->exports()) {
            foreignExports_.insert(name);
            const ir::Symbol* twin = program.find(context_.processor().cNameOf(name).value_or(""));
            if (twin && twin->linkage == ir::Linkage::Exported) {
                context_.error(*twin, "is also defined in " + object->name);
            }
        }
    }
    context_.diagnostics.throwIfFailed();
    for (const std::string& name : foreignExports_) {
        if (const auto cName = context_.processor().cNameOf(name)) libc_.leaveToForeignCode(*cName);
    }
}

// Keeps the program's definition of a name, or else libc's, for code that the optimiser cannot see.
void WholeProgram::pin(ir::Module& program, const std::string& name) {
    ir::Symbol* symbol = program.find(name);
    const bool isDefined = symbol && symbol->linkage != ir::Linkage::Imported;
    if (!isDefined || symbol->linkage == ir::Linkage::Internal) symbol = libc_.require(program, name);
    if (symbol) symbol->isPinned = true;
}

void WholeProgram::addLibc(ir::Module& program) {
    ir::Symbol* symbol = program.find("main");
    const ir::Function* main = symbol && symbol->linkage != ir::Linkage::Internal ? symbol->asFunction() : nullptr;
    const bool hasMain = main && main->hasBody();
    if (!hasMain && !isForeignExport("main") && !options_.ownStart)
        throw BuildError("the program has no function 'main'");

    libcSettings_ = settingsForLibc(program, options_.isForSpeed, context_);
    libc_.add(libcSettings_);
    if (context_.target.settings["CRT_TERMINAL"]) libc_.require(program, "__use_terminal");
    if (!context_.target.pollsKeys(hasOwn(program, "getchar"))) libc_.leaveToForeignCode("kbhit");
    if (!options_.ownStart && (!hasMain || !main->signature.parameters.empty()))
        libc_.require(program, context_.target.settings["CRT_WILDCARDS"] ? "__use_wildcards" : "__use_arguments");
    if (options_.usesElfio) libc_.require(program, "__use_elfio");
    if (ir::stacksOf(program) != ir::Stacks::One) libc_.require(program, "__check_stack");
    if (options_.ownStart)
        addOwnStart(program, *options_.ownStart, libc_.require(program, "__after_main"));
    else
        pin(program, "__start");
    for (const std::string& name : options_.foreignNames) {
        if (const auto cName = context_.processor().cNameOf(name); cName && !isForeignExport(*cName))
            pin(program, *cName);
    }
    libc_.resolve(program);
    ir::nullOptionalImports(program, [&](const std::string& name) {
        return isForeignExport(name) || options_.foreignNames.contains(context_.processor().linkName(name));
    });
    if (ir::stacksOf(program) != ir::Stacks::One || !mayRecurse(program)) return;
    if (options_.ownStart && !options_.ownStart->entersMain) return;  // nothing tells where its stack is
    pin(program, "__stack_overflow");
    if (options_.ownStart) libc_.require(program, "__allow_low_stack");
}

// The linker would find these too, but it knows neither their C names nor the line behind a boundary stub.
void WholeProgram::reportUndefined(const ir::Module& program) const {
    if (hasAssembly(program)) return;  // its text may define any name
    std::set<const ir::Symbol*> reported;
    const auto check = [&](ir::Value value, const ir::Position& at) {
        const ir::Symbol* used = value.symbol();
        if (!used || used->linkage != ir::Linkage::Imported || used->name.starts_with("__")) return;
        if (ir::routineOf(*used)) return;  // the linker knows its label
        const bool isHandler = program.find(used->name + std::string(codegen::handlerBodySuffix));
        if (!isHandler && !isForeignExport(used->name) && reported.insert(used).second)
            context_.error(at, whyUndefined(*used));
    };
    for (const ir::Function* function : program.functions()) {
        for (const ir::Block* block : function->blocks()) {
            for (const ir::Instruction* instruction : *block) {
                for (const ir::Value operand : instruction->operands()) check(operand, instruction->position);
            }
        }
    }
    for (const ir::Global* global : program.globals()) {
        for (const ir::Global::Pointer& pointer : global->pointers) check(pointer.target, global->position);
    }
    context_.diagnostics.throwIfFailed();
}

// Each call goes before the one added earlier, and what lowerHardware and the code generator initialise goes before
// them all. So no handler sees a variable without its value.
void WholeProgram::completeStart(ir::Module& program) const {
    const auto callFirst = [&](const std::string& name) {
        ir::Symbol* callee = program.find(name);
        if (!callee) callee = program.addFunction(name, ir::Linkage::Imported);
        ir::Builder(ir::firstAfterParameters(*program.find("__start")->asFunction()))
            .call(ir::Value::address(callee), {}, {});
    };
    if (options_.ownStart) {
        if (program.find("__allow_low_stack")) callFirst("__allow_low_stack");
        return;
    }
    if (context_.target.startsWithInterrupts()) callFirst("__enable_interrupts");
    const auto isHandler = [](const ir::Function* function) { return function->hardware.isHandler(); };
    if (context_.target.borrowsInterrupts() && std::ranges::any_of(program.functions(), isHandler))
        callFirst("__install_handler");
    // SDCC gives static variables in functions their values by code.
    for (const std::string& name : foreignExports_)
        if (name.starts_with(object::relInitialiserPrefix)) callFirst(*context_.processor().cNameOf(name));
}

void makeReplaceable(ir::Module& module) {
    for (const auto& symbol : module.symbols())
        if (symbol->linkage == ir::Linkage::Exported) symbol->linkage = ir::Linkage::Weak;
}

}  // namespace elfc::lower
