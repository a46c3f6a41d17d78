// Corners of emission that whole programs reach too seldom.
#include <algorithm>
#include <memory>
#include <vector>

#include "codegen/emit/join_tails.h"
#include "cpu/cdp1802/generate/processor.h"
#include "cpu/cdp1802/instructions.h"
#include "cpu/cdp1802/registers.h"
#include "support/catch.h"

using namespace elfc;
using namespace elfc::codegen;

namespace {

struct Workbench {
    assemble::List list;
    const std::unique_ptr<Target> target = cdp1802::processor("1802").makeTarget({});
    const Surroundings surroundings{list, list.newLabel(), true};
    const std::unique_ptr<Emitter> emitter = target->makeEmitter(target->traits(), surroundings);
};

}  // namespace

TEST_CASE("a result stays in D while a borrowed R7 returns to its page") {
    Workbench bench;
    const Op move = makeMove({Byte::inUnit(accumulator)}, {Byte::at(bench.list.newLabel(), 0)});
    const Emitter::Task task{&move, ((UnitMask{1} << unitLimit) - 1) & ~pairMask(cdp1802::pagePair)};
    const std::vector<Emitter::Alternative> ways = bench.emitter->explore(task, {}, {1, 1}, 0);
    REQUIRE(!ways.empty());
    MachineState state;
    Emitter::Output output;
    bench.emitter->replay(task, state, ways.back().choices, output);
    CHECK(cdp1802::opcodeOf(std::get<assemble::Instruction>(output.items.back())) == cdp1802::Opcode::Lda + 2);
    CHECK(output.stack == 1);
}

TEST_CASE("a joined tail keeps its order if either copy was volatile") {
    const Workbench bench;
    for (const BlockId ordered : {1, 2}) {
        MachineFunction function;
        function.blocks.resize(4);
        function.blocks[0].successors = {{1, 0.5}, {2, 0.5}};
        std::vector<Emitter::Output> code(4);
        for (const BlockId arm : {1, 2}) {
            function.blocks[arm].successors = {{3, 1}};
            assemble::Instruction load = cdp1802::make(cdp1802::Opcode::Ldn + 8);
            load.isUnordered = arm != ordered;
            code[arm].items = {cdp1802::make(cdp1802::Opcode::Ldi, arm), load};
        }
        joinTails(function, code, *bench.emitter);
        REQUIRE(code.size() == 5);
        CHECK_FALSE(std::get<assemble::Instruction>(code.back().items.at(0)).isUnordered);
    }
}
