// The IR's text form, verifier, analyses, linker and interpreter.
#include <algorithm>
#include <cmath>
#include <random>
#include <sstream>
#include <string>
#include <vector>

#include "ir/analysis/call_graph.h"
#include "ir/analysis/frequency.h"
#include "ir/builder.h"
#include "ir/edit.h"
#include "ir/fold.h"
#include "ir/interpreter.h"
#include "ir/link/link.h"
#include "ir/text/text.h"
#include "support/catch.h"

namespace {

using namespace elfc;
using namespace elfc::ir;

const std::string everyFeature = R"(origin "a \22b\22.c" "f"
global @table exported !0:1:1 size:8 constant "\00\FFa " 4=@f 6=@table-1
function @out imported (w/1)v noreturn
function @f weak pinned library:f !0:2:1 (sw,w#6)fl noinline keepshape {
 local $a size:4 frame:-4 pinned
 local $a'1 size:2
.0:
 %0 = parameter.w 0 !0:3:5
 %1 = add.w %0 w-2
 store volatile $a'1+1 b255 member:7:6:2:4
 asm @table "ldi 1\0A" !
 switch %1 w1 .1 .2
.1:
 %2 = compare.b sle %1 w?
 call @out %0 q-9 (w,q/1)v
 unreachable
.2:
 return l1
}
assembly "#define X" @table
)";

// A function that returns `result`, or what `callee` does.
std::string returning(const std::string& head, const std::string& result) {
    const std::string body = result[0] == '@' ? " %0 = call.w " + result + "\n return %0" : " return " + result;
    return "function " + head + " ()w {\n.0:\n" + body + "\n}\n";
}

std::string importing(const std::string& name) { return "function @" + name + " imported ()w\n"; }

Module linked(const std::vector<std::string>& texts, std::ostream& messages) {
    const Sources sources;
    Diagnostics diagnostics(sources, messages);
    std::vector<Module> modules;
    for (const std::string& text : texts) modules.push_back(fromText(text));
    return link(std::move(modules), diagnostics);
}

uint64_t resultOf(const Module& module, const char* name) {
    return Interpreter(module).call(*module.find(name)->asFunction());
}

bool reachesAvoiding(const Function& function, const Block* target, const Block* avoided) {
    std::vector<const Block*> seen;
    if (function.entry() != avoided) seen.push_back(function.entry());
    for (size_t i = 0; i < seen.size(); ++i)
        for (const Block* next : seen[i]->successors())
            if (next != avoided && std::ranges::count(seen, next) == 0) seen.push_back(next);
    return std::ranges::count(seen, target) > 0;
}

}  // namespace

TEST_CASE("The text form keeps every feature of a module") {
    const std::string text = toText(fromText(everyFeature));
    CHECK(text.find(everyFeature) != std::string::npos);
    CHECK(toText(fromText(text)) == text);
}

TEST_CASE("Damaged text is refused, or is a valid module") {
    const std::string text = toText(fromText(everyFeature));
    for (size_t length = 1; length + 1 < text.size(); ++length)
        CHECK_THROWS_AS(fromText(text.substr(0, length)), BuildError);
    std::mt19937 random(1);
    for (int trial = 0; trial < 1500; ++trial) {
        std::string damaged = text;
        damaged[random() % text.size()] = text[random() % text.size()];
        std::string written;
        try {
            written = toText(fromText(damaged));
        } catch (const BuildError&) {
            continue;
        }
        CHECK(toText(fromText(written)) == written);
    }
}

TEST_CASE("The verifier refuses broken rules") {
    for (const std::string body :
         {" %0 = add.w w1 b1\n return", " %0 = add.w %0 w1\n return", " jump .0", " return w1",
          " jump .1\n.1:\n %0 = phi.w\n return", " return\n return", " %0 = zext.b b1\n return",
          " switch b0 b1 b1 .1 .1 .1\n.1:\n return", " store w1 w1"}) {
        INFO(body);
        CHECK_THROWS_AS(fromText("function @f ()v {\n.0:\n" + body + "\n}\n"), BuildError);
    }
}

TEST_CASE("Folding follows the target's arithmetic") {
    const auto folded = [](Op op, Width width, std::vector<Value> operands) { return fold(op, width, operands); };
    const auto word = [](int value) { return Value::constant(Width::Word, value); };
    const auto single = [](uint32_t bits) { return Value::constant(Width::Long, bits); };
    const Value lowest = Value::constant(Width::Quad, signBitOf(Width::Quad));
    CHECK(folded(Op::SDiv, Width::Word, {word(-7), word(2)}) == word(-3));
    CHECK(folded(Op::SRem, Width::Word, {word(-7), word(2)}) == word(-1));
    CHECK(folded(Op::SDiv, Width::Quad, {lowest, Value::constant(Width::Quad, -1)}) == lowest);
    CHECK(folded(Op::FDiv, Width::Long, {single(0), single(0)}) == single(0xFFFFFFFF));
    CHECK(folded(Op::FloatToSInt, Width::Word, {single(0xC7000000)}) == word(-32768));
    CHECK(!folded(Op::FloatToSInt, Width::Word, {single(0x47000000)}));
    CHECK(!folded(Op::UDiv, Width::Word, {word(1), word(0)}));
    CHECK(folded(Op::Shl, Width::Word, {word(1), Value::constant(Width::Byte, 16)}) == word(0));
}

TEST_CASE("Dominators agree with their definition on random graphs") {
    std::mt19937 random(2);
    int misses = 0;
    for (int trial = 0; trial < 300; ++trial) {
        Function function("f");
        const size_t count = 2 + random() % 12;
        for (size_t i = 0; i < count; ++i) function.addBlock();
        const auto any = [&] { return function.blocks()[1 + random() % (count - 1)]; };
        for (Block* block : function.blocks()) {
            Block* first = any();
            Builder(block).branch(Value::undefined(Width::Byte), first, random() % 3 ? any() : first);
        }
        const Dominators dominators(function);
        for (const Block* below : reversePostorder(function))
            for (const Block* above : function.blocks())
                misses += dominators.dominates(above, below) == reachesAvoiding(function, below, above);
    }
    CHECK(misses == 0);
}

TEST_CASE("Frequencies follow constant trip counts through nested loops") {
    const Module module = fromText(R"(function @f (w)v {
.0:
 %x = parameter.w 0
 jump .outer
.outer:
 %i = phi.w w0 %next .0 .latch
 jump .inner
.inner:
 branch %x .inner .latch
.latch:
 %next = add.w %i w2
 %more = compare.b slt %next w100
 branch %more .outer .end
.end:
 return
})");
    const Function& function = *module.functions()[0];
    const Frequencies frequencies(function);
    std::vector<int> counts;
    for (const Block* block : function.blocks()) counts.push_back(static_cast<int>(std::lround(frequencies.of(block))));
    CHECK(counts == std::vector<int>{1, 50, 500, 50, 1});
    CHECK(Loops(function, Dominators(function)).depthOf(function.blocks()[2]) == 2);
}

TEST_CASE("Code after a chain of tests for errors is guessed to run as often as each error") {
    constexpr int tests = 9;
    std::string text = "function @f (w)v {\n.0:\n %x = parameter.w 0\n jump .t0\n";
    for (int i = 0; i < tests; ++i)
        text += ".t" + std::to_string(i) + ":\n branch %x .end .t" + std::to_string(i + 1) + "\n";
    const Module module = fromText(text + ".t" + std::to_string(tests) + ":\n jump .end\n.end:\n return\n}");
    const Function& function = *module.functions()[0];
    const auto isLast = [](const Block* block) {
        return block->successors().size() == 1 && block->successors()[0]->successors().empty();
    };
    CHECK(Frequencies(function).of(*std::ranges::find_if(function.blocks(), isLast)) == Approx(1.0 / (tests + 1)));
}

TEST_CASE("Much code is guessed to run although loops before it may fail in each round") {
    std::string text = "function @f (w)v {\n.0:\n %x = parameter.w 0\n jump .l0\n";
    constexpr int loops = 6;
    for (int i = 0; i < loops; ++i) {
        const std::string n = std::to_string(i);
        text.append(".l").append(n).append(":\n branch %x .end .m").append(n).append("\n.m").append(n);
        text.append(":\n branch %x .l").append(n).append(" .l").append(std::to_string(i + 1)).append("\n");
    }
    text += ".l" + std::to_string(loops) + ":\n";
    for (int i = 0; i < 1000; ++i) text += " store %x %x\n";
    const Module module = fromText(text + " jump .end\n.end:\n return\n}");
    const Function& function = *module.functions()[0];
    const auto isWork = [](const Block* block) { return block->first()->op == Op::Store; };
    CHECK(Frequencies(function).of(*std::ranges::find_if(function.blocks(), isWork)) > 0.5);
}

TEST_CASE("Frequencies go round a cycle that has two entries") {
    const Module module = fromText(R"(function @f (w)v {
.0:
 %x = parameter.w 0
 branch %x .a .b
.a:
 jump .b
.b:
 branch %x .a .end
.end:
 return
})");
    const Function& function = *module.functions()[0];
    const Block* tested = function.entry()->successors()[1];
    tested->terminator()->edges = {{99, {}}, {1, {}}};
    CHECK(Frequencies(function).of(tested) == Approx(100));
    CHECK(Frequencies(function).of(tested->successors()[1]) == Approx(1));
}

TEST_CASE("A recursive function with many cases is guessed to go through them") {
    const auto callsWith = [](int cases) {
        std::string labels, targets, blocks;
        for (int i = 0; i < cases; ++i) {
            labels += " w" + std::to_string(i);
            targets += " .c" + std::to_string(i);
            blocks += ".c" + std::to_string(i) + ":\n jump .end\n";
        }
        const Module module =
            fromText("function @f exported (w)v {\n.0:\n %x = parameter.w 0\n switch %x" + labels + " .again" +
                     targets + "\n" + blocks + ".again:\n call @f %x\n jump .end\n.end:\n return\n}");
        return CallGraph(module).estimateCalls().at(module.functions()[0]);
    };
    CHECK(callsWith(2) == Approx(20));
    CHECK(callsWith(29) == Approx(150));
}

TEST_CASE("A long chain of calls in loops does not leave the rest of a program cold") {
    constexpr int depth = 8;
    std::string text = "function @f0 internal (w)v {\n.0:\n %x = parameter.w 0\n";
    for (int i = 0; i < 3000; ++i) text += " store %x %x\n";  // a small program's guesses are believed
    text += " return\n}\n";
    for (int i = 1; i <= depth; ++i)
        text += "function @f" + std::to_string(i) + (i == depth ? " exported" : " internal") +
                " (w)v {\n.0:\n %x = parameter.w 0\n jump .loop\n.loop:\n call @f" + std::to_string(i - 1) +
                " %x\n branch %x .loop .end\n.end:\n return\n}\n";
    const Module module = fromText(text);
    const auto calls = CallGraph(module).estimateCalls();
    const double ofRoot = calls.at(module.find("f" + std::to_string(depth))->asFunction());
    const double ofLeaf = calls.at(module.find("f0")->asFunction());
    CHECK(ofRoot >= 1);
    CHECK(ofLeaf > 10 * ofRoot);
    CHECK(ofLeaf < 100 * ofRoot);
}

TEST_CASE("A function that foreign code can call back is recursive") {
    const Module module = fromText(importing("foreign") + importing("__routine") + returning("@open pinned", "@inner") +
                                   returning("@inner", "@foreign") + returning("@leaf pinned", "@__routine"));
    const CallGraph graph(module);
    CHECK(graph[module.find("open")->asFunction()].isRecursive);
    CHECK(graph[module.find("inner")->asFunction()].isRecursive);
    CHECK(!graph[module.find("leaf")->asFunction()].isRecursive);
    CHECK(graph.bottomUp().front().front()->name == "leaf");
}

TEST_CASE("Linking prefers outright definitions and keeps internal names apart") {
    std::ostringstream messages;
    const Module program = linked({returning("@f weak", "w1") + returning("@g", "w2") + returning("@a exported", "@f") +
                                       returning("@b exported", "@g"),
                                   returning("@f exported", "@g") + returning("@g", "w3")},
                                  messages);
    CHECK(resultOf(program, "a") == 3);
    CHECK(resultOf(program, "b") == 2);

    const std::string definition = returning("@f exported !0:4:5", "w1");
    CHECK_THROWS_AS(linked({"origin \"a.c\" \"\"\n" + definition, "origin \"b.c\" \"\"\n" + definition}, messages),
                    BuildError);
    CHECK(messages.str() == "b.c:4:5: error: duplicate symbol 'f', already defined in a.c:4:5\n");
    CHECK_THROWS_AS(linked({importing("f"), "global @f exported size:2\n"}, messages), BuildError);
}

TEST_CASE("A program's definition replaces only the library's weak ones inside the library") {
    const std::string first = toText(fromText(importing("read") + returning("@get exported", "@read") +
                                              returning("@hook weak", "w1") + returning("@run exported", "@hook")));
    const std::string second = toText(fromText(returning("@read exported", "w2")));
    const std::string third = toText(fromText(returning("@unwanted exported", "w3")));
    Library library;
    for (const std::string* text : {&first, &second, &third}) library.add(*text);
    Module program = fromText(importing("get") + returning("@main exported", "@get") +
                              returning("@read exported", "w4") + returning("@hook exported", "w5"));
    library.resolve(program);
    CHECK(resultOf(program, "main") == 2);
    CHECK(resultOf(program, "read") == 4);
    CHECK(resultOf(program, "run") == 5);
    CHECK(program.find("unwanted") == nullptr);
    CHECK(library.require(program, "unwanted") != nullptr);
    CHECK(resultOf(program, "unwanted") == 3);
}
