// Links one routine, and gives each CPU's core the same way to call it.
#include "runtime/routine_runner.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <stdexcept>
#include <string_view>

#include "codegen/emit/target.h"
#include "cpu/cdp1802/core.h"
#include "cpu/z80/core.h"
#include "support/assembly.h"

namespace elfc::tests {

class RoutineMachine {
public:
    using Bytes = std::array<uint8_t, codegen::unitLimit>;

    virtual ~RoutineMachine() = default;
    virtual simulate::Machine& core() = 0;
    virtual std::vector<std::string> byteRegisters() const = 0;
    // `values` holds the byte registers before and after. Gives the stack bytes used below the return address.
    virtual int call(uint16_t entry, Bytes& values) = 0;
};

namespace {

constexpr int runtimeOrigin = 0x2000;
constexpr uint16_t returnAddress = 0x1000;
constexpr uint16_t stackTop = 0x0F02;  // pushes cross a page border
constexpr int stackSize = 64;

template <class Core>
class RoutineCore : public Core, public RoutineMachine {
public:
    explicit RoutineCore(const object::Image& image) {
        const std::string code = object::rawBytes(image);
        this->load(image.origin, code);
        this->load(image.zeroed.begin, std::string(image.zeroed.size(), 0));
        this->setWritable(0, Core::kMemorySize, false);
        this->setWritable(stackTop - stackSize, stackTop + 1, true);
        this->setWritable(image.origin + static_cast<int>(code.size()), image.zeroed.end, true);
        this->setZone(returnAddress, returnAddress + 1, simulate::kSystemZone);
    }
    simulate::Machine& core() override { return *this; }

protected:
    void runToReturn() {
        constexpr uint64_t patience = 100000;
        this->lowestPush = 0xFFFF;
        this->advance(this->cycles + patience);
        if (this->programCounter() != returnAddress) throw std::runtime_error("it does not return");
        if (this->stackPointer() != stackTop) throw std::runtime_error("the stack is not balanced");
    }
};

class Routine1802 final : public RoutineCore<cdp1802::Core> {
public:
    explicit Routine1802(const object::Image& image) : RoutineCore(image) { imitateInterrupts = true; }

    std::vector<std::string> byteRegisters() const override {
        std::vector<std::string> names;
        for (const std::string pair : {"r8", "r9", "ra", "rb", "rc", "rd"}) {
            names.push_back(pair + ".0");
            names.push_back(pair + ".1");
        }
        names.emplace_back("re.0");
        return names;
    }

    int call(uint16_t entry, Bytes& values) override {
        constexpr int first = 8, last = 14;
        constexpr uint16_t untouched = 0x5A00;
        constexpr int systemRegisters[] = {0, 1, 4, 5, 6, 7};
        for (const int n : systemRegisters) r[n] = untouched;
        const uint8_t* in = values.data();
        for (int n = first; n < last; ++n, in += 2) r[n] = in[0] | in[1] << 8;
        r[last] = untouched | *in;
        r[2] = stackTop;
        r[3] = returnAddress;
        r[15] = entry;
        p = 15;
        x = 2;
        d = garbage.byte();
        df = garbage.byte() & 1;

        runToReturn();

        bool isIntact = p == 3 && x == 2 && (r[last] & 0xFF00) == untouched;
        for (const int n : systemRegisters) isIntact &= r[n] == untouched;
        if (!isIntact) throw std::runtime_error("P, X or a system register has changed");
        uint8_t* out = values.data();
        for (int n = first; n <= last; ++n) {
            *out++ = static_cast<uint8_t>(r[n]);
            *out++ = static_cast<uint8_t>(r[n] >> 8);
        }
        return std::max(0, stackTop - (lowestPush + 1));
    }

private:
    void output(int, uint8_t) override { throw std::runtime_error("output to a port"); }
    uint8_t input(int) override { throw std::runtime_error("input from a port"); }
};

class RoutineZ80 final : public RoutineCore<z80::Core> {
public:
    using RoutineCore::RoutineCore;

    std::vector<std::string> byteRegisters() const override {
        return {"b", "c", "d", "e", "h", "l", "a", "ix.1", "ix.0", "iy.1", "iy.0"};
    }

    int call(uint16_t entry, Bytes& values) override {
        constexpr Byte order[] = {B, C, D, E, H, L, A, IXH, IXL, IYH, IYL};
        uint8_t* value = values.data();
        for (const Byte name : order) reg[name] = *value++;
        reg[F] = garbage.byte();
        for (uint8_t& byte : alternate) byte = garbage.byte();
        sp = stackTop;
        push(returnAddress);
        const int entryStack = sp;
        pc = entry;

        runToReturn();

        value = values.data();
        for (const Byte name : order) *value++ = reg[name];
        return std::max(0, entryStack - (lowestPush + 1));
    }

private:
    void output(uint16_t, uint8_t) override { throw std::runtime_error("output to a port"); }
    uint8_t input(uint16_t) override { throw std::runtime_error("input from a port"); }
};

void addRuntime(AssemblyTools& tools) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator("runtime"))
        if (entry.is_regular_file()) tools.addBuiltIn(entry.path().generic_string(), readFile(entry.path()));
}

// "ix.1" is the high byte of "ix".
codegen::Unit unitNamed(const std::string& name, const codegen::Target& target) {
    const codegen::Bytes whole = target.parseRegister(name);
    if (!whole.empty()) return whole.front().unit();
    return target.parseRegister(name.substr(0, name.size() - 2)).at(name.back() - '0').unit();
}

}  // namespace

object::Image linkRuntime(const systems::Target& target, const systems::LinkPlan& plan, const std::string& program) {
    AssemblyTools tools(target.description.processor.cpu());
    addRuntime(tools);
    tools.environment.definitions = plan.switches;
    std::vector<std::string> paths = target.runtimeFiles(tools.builtInFiles);
    tools.addBuiltIn(paths.emplace_back("program.asm"), program);
    assemble::SourceLibrary library(paths, tools.environment);
    try {
        return link::link({{}, {}, [&](std::string_view name) { return library.find(name); }}, plan.options,
                          tools.diagnostics);
    } catch (const BuildError& error) {
        throw std::runtime_error(tools.messages.str() + error.what());
    }
}

RoutineRunner::RoutineRunner(const object::Cpu& cpu, Build build, const std::string& name, const CpuChoice& choice) {
    const bool isZ80 = &cpu == &z80::family;
    const auto system = systems::makeTarget(isZ80 ? "cpm" : "elfos", choice.variant, choice.reserved);
    const std::string label = system->description.processor.linkName(name);
    systems::LinkPlan plan = system->plan({.isForSpeed = build != Build::ForSize});
    plan.switchOn("HAS_SQUARES", build == Build::WithSquares);
    for (const std::string& macro : system->description.processor.macrosOfChoices()) plan.switchOn(macro, true);
    plan.options.entry = label;
    plan.options.program.begin = runtimeOrigin;
    const std::string fill = "C__fill_squares";
    if (build == Build::WithSquares) plan.options.roots.push_back(fill);
    const object::Image image = linkRuntime(*system, plan);
    entry_ = image.findSymbol(label)->address;
    for (const object::Image::Unit& unit : image.units) bytes_ += unit.size;
    if (isZ80) {
        machine_ = std::make_unique<RoutineZ80>(image);
    } else {
        machine_ = std::make_unique<Routine1802>(image);
    }
    machine_->core().features = system->description.processor.variant.features;
    if (RoutineMachine::Bytes values{}; build == Build::WithSquares)
        machine_->call(image.findSymbol(fill)->address, values);

    std::string text;
    AssemblyTools tools(cpu);
    addRuntime(tools);
    for (const std::string& path : system->runtimeFiles(tools.builtInFiles)) text += readFile(path);
    const std::string_view sources[] = {text};
    const auto target = system->description.processor.makeCodeTarget();
    convention_ = codegen::readRoutines(sources, *target).at(name);
    for (const std::string& byteRegister : machine_->byteRegisters())
        units_.push_back(unitNamed(byteRegister, *target));
}

RoutineRunner::~RoutineRunner() = default;

uint64_t RoutineRunner::cycles() const { return machine_->core().cycles; }

RoutineResults RoutineRunner::call(uint32_t first, uint32_t second) {
    uint8_t byUnit[codegen::unitLimit];
    uint32_t noise = first * 31 + second;
    for (uint8_t& byte : byUnit) byte = static_cast<uint8_t>((noise = noise * 1664525 + 1013904223) >> 24);
    for (size_t index = 0; index < convention_.parameters.size(); ++index) {
        uint32_t value = index == 0 ? first : second;
        for (const codegen::Byte& byte : convention_.parameters[index]) {
            byUnit[byte.id] = static_cast<uint8_t>(value);
            value >>= 8;
        }
    }

    RoutineMachine::Bytes values{};
    uint8_t* const registers = values.data();
    const codegen::Unit* const units = units_.data();
    const size_t count = units_.size();
    for (size_t n = 0; n < count; ++n) registers[n] = byUnit[units[n]];
    const int stack = machine_->call(entry_, values);
    if (stack > convention_.stack) throw std::runtime_error("it uses " + std::to_string(stack) + " bytes of stack");
    for (size_t n = 0; n < count; ++n) {
        if (registers[n] != byUnit[units[n]] && !(convention_.changes & codegen::unitMask(units[n]))) {
            throw std::runtime_error("it changes " + machine_->byteRegisters()[n]);
        }
        byUnit[units[n]] = registers[n];
    }

    RoutineResults results;
    for (size_t index = 0; index < convention_.results.size(); ++index) {
        int shift = 0;
        for (const codegen::Byte& byte : convention_.results[index]) {
            (index == 0 ? results.first : results.second) |= uint32_t{byUnit[byte.id]} << shift;
            shift += 8;
        }
    }
    return results;
}

}  // namespace elfc::tests
