#include "systems/common/needs.h"

#include <algorithm>
#include <set>
#include <string_view>
#include <unordered_map>

#include "ir/analysis/call_graph.h"
#include "ir/analysis/frequency.h"
#include "ir/edit.h"
#include "ir/stacks.h"

namespace elfc::systems {
namespace {

double countMultiplications(const ir::Module& program) {
    std::optional<std::unordered_map<const ir::Function*, double>> calls;
    double count = 0;
    for (const ir::Function* function : program.functions()) {
        const std::vector<ir::Instruction*> products = instructionsOf(*function, ir::Op::Mul);
        if (products.empty()) continue;
        if (!calls) calls = ir::CallGraph(program).estimateCalls();
        const ir::Frequencies frequencies(*function);
        for (const ir::Instruction* product : products) count += calls->at(function) * frequencies.of(product->block());
    }
    return count;
}

// The names of the functions and variables that refer to `name`.
std::set<std::string> usersOf(const ir::Module& program, std::string_view name) {
    std::set<std::string> users;
    for (const auto& symbol : program.symbols()) {
        ir::forEachAddress(*symbol, [&](ir::Value address) {
            if (address.symbol()->name == name) users.insert(symbol->name);
        });
    }
    return users;
}

}  // namespace

void findNeeds(const ir::Module& program, codegen::Goal goal, const object::Object& code, ProgramNeeds& needs) {
    needs.isForSpeed = goal != codegen::Goal::Size;
    needs.usesArguments = !usersOf(program, "__command_line").empty() || !usersOf(program, "__argument_count").empty();
    needs.hasTasks = ir::stacksOf(program) == ir::Stacks::Switched;
    needs.usesHeap = !usersOf(program, "__stack_limit").empty();
    if (goal == codegen::Goal::Speed) needs.multiplications = countMultiplications(program);
    std::set<std::string> exits = usersOf(program, "__exit");
    exits.erase("__start");
    if (!needs.hasRecursion) exits.erase("__stack_overflow");
    needs.exitsOnlyFromStart = exits.empty();
    const std::vector<object::Fragment>& fragments = code.fragments;
    needs.hasZeroedData = std::any_of(fragments.begin(), fragments.end(), [](const object::Fragment& fragment) {
        return fragment.section == object::Section::Zeroed;
    });
}

bool placesItself(const ir::Module& program) {
    return std::ranges::any_of(program.symbols(), [](const auto& symbol) {
        const ir::Hardware& hardware = symbol->hardware;
        return (hardware.space == ir::Hardware::Space::Memory && hardware.address &&
                *hardware.address < object::pageSize) ||
               (!hardware.section.empty() && hardware.section != codegen::unclearedSection);
    });
}

// An interrupt handler, which foreign code may bring too, could find the table half filled.
bool paysForSquares(const ProgramNeeds& needs) {
    constexpr int multiplicationsForSquares = 1000;  // filling the table costs what 125 of them gain
    constexpr int roomyStaticEnd = 0x6000;           // well within the smallest machines' 32 KB
    return needs.multiplications >= multiplicationsForSquares && !needs.hasForeignCode && needs.handlers.empty() &&
           needs.staticEnd > 0 && needs.staticEnd < roomyStaticEnd;
}

}  // namespace elfc::systems
