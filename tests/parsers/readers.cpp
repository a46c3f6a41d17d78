// Each parser, followed by the steps that trust what it accepts.
#include "parsers/readers.h"

#include <memory>
#include <sstream>
#include <stdexcept>
#include <vector>

#include "assemble/assemble.h"
#include "cpu/cdp1802/instructions.h"
#include "cpu/z80/instructions.h"
#include "embed/built_in.h"
#include "embed/front_end.h"
#include "ir/text/text.h"
#include "ir/text/verify.h"
#include "link/link.h"
#include "object/object_file.h"
#include "object/prg.h"
#include "systems/table.h"

namespace elfc::testing {
namespace {

// One attempt at some input, which may be refused.
struct Attempt {
    explicit Attempt(std::ostream& out) : diagnostics(sources, out) {}

    Sources sources;
    Diagnostics diagnostics;
};

template <typename Step>
void attempt(std::ostream& messages, const Step& step) {
    Attempt state(messages);
    try {
        step(state);
    } catch (const BuildError& error) {
        if (*error.what() == '\0' && !state.diagnostics.failed()) throw std::logic_error("refused without a message");
        messages << error.what() << '\n';
    }
}

const BuiltInFiles& filesInside() {
    static const BuiltInFiles files = embed::sourceFiles();
    return files;
}

void requireSoundModule(const ir::Module& module) {
    try {
        ir::verify(module);
        ir::fromText(ir::toText(module));
    } catch (const BuildError& error) {
        throw std::logic_error(std::string("accepted, but its IR is not: ") + error.what());
    }
}

void linkBothWays(const std::vector<object::Object>& objects, std::ostream& messages) {
    if (objects.empty()) return;
    link::Inputs inputs;
    link::Options options;
    options.cpu = objects[0].cpu;
    for (const object::Object& each : objects) {
        inputs.objects.push_back(&each);
        for (const std::string& name : each.exports()) options.roots.push_back(name);
        for (const std::string& name : each.imports()) options.definitions[name] = 0x1234;
    }
    attempt(messages, [&](Attempt& state) { link::linkInOrder(inputs, *options.cpu, state.diagnostics); });
    if (options.roots.empty()) return;
    options.entry = options.roots[0];
    attempt(messages, [&](Attempt& state) { link::link(inputs, options, state.diagnostics); });
}

void readC(std::string_view bytes, std::ostream& messages) {
    attempt(messages, [&](Attempt& state) {
        // The length picks the dialect, so that every byte of a seed stays C.
        const bool isElfos = bytes.size() % 2 == 0;
        const auto target = systems::makeTarget(isElfos ? "elfos" : "cpm");
        parse::Options options = embed::frontEndOptions(target->description.dialect, filesInside());
        options.preprocess.readsDisk = false;
        options.notesDeclaredTypes = true;
        options.preprocess.macros.push_back({std::string(target->description.processor.macro), "1"});
        const SourceFile& file = state.sources.add("input.c", bytes);
        requireSoundModule(*parse::parseFile(file, options, state.sources, state.diagnostics));
    });
}

void readAssembly(std::string_view text, const assemble::InstructionSet& instructionSet, std::ostream& messages) {
    attempt(messages, [&](Attempt& state) {
        assemble::Environment environment{instructionSet, state.sources, state.diagnostics, filesInside()};
        environment.readsDisk = false;
        const object::Object made = assemble::assembleFile("input.asm", text, environment);
        linkBothWays({made}, messages);
        const std::string written = object::writePrg(made, state.diagnostics);
        try {
            object::readObjectFile("input.prg", written, instructionSet.cpu, state.diagnostics);
        } catch (const BuildError&) {
            throw std::logic_error("assembled, but its object cannot be read");
        }
    });
}

void readObject(std::string_view bytes, std::ostream& messages) {
    const bool isRel =
        object::formatOf(bytes) == object::FileFormat::Rel || bytes.find("\nXL") != std::string_view::npos;
    const object::Cpu& cpu = isRel || bytes.find("cpu z80") != std::string_view::npos ? z80::instructionSet.cpu
                                                                                      : cdp1802::instructionSet.cpu;
    attempt(messages, [&](Attempt& state) {
        linkBothWays(object::readObjectFile("input", bytes, cpu, state.diagnostics), messages);
    });
    // In an object the IR is behind a checksum, which no changed input would get past.
    attempt(messages, [&](Attempt&) { requireSoundModule(ir::fromText(bytes)); });
}

}  // namespace

std::string readWithParser(std::string_view parser, std::string_view bytes) {
    std::ostringstream messages;
    if (parser == "c") {
        readC(bytes, messages);
    } else if (parser == "assembly") {
        readAssembly(bytes, cdp1802::instructionSet, messages);
        readAssembly(bytes, z80::instructionSet, messages);
    } else if (parser == "object") {
        readObject(bytes, messages);
    } else {
        throw std::invalid_argument("the parser must be c, assembly or object");
    }
    return messages.str();
}

}  // namespace elfc::testing
