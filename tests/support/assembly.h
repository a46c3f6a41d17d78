// The assembler and linker of one CPU, set up for a test.
#pragma once

#include <deque>
#include <filesystem>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "assemble/assemble.h"
#include "cpu/cdp1802/descriptor.h"
#include "cpu/cdp1802/instructions.h"
#include "cpu/z80/descriptor.h"
#include "cpu/z80/instructions.h"
#include "link/link.h"
#include "object/object_file.h"
#include "object/prg.h"

namespace elfc::tests {

class AssemblyTools {
public:
    explicit AssemblyTools(const object::Cpu& cpu)
        : environment{&cpu == &z80::family ? z80::instructionSet : cdp1802::instructionSet, sources, diagnostics,
                      builtInFiles} {
        for (const auto& entry : std::filesystem::directory_iterator("runtime/cdp1802/include"))
            addBuiltIn(entry.path().generic_string(), readFile(entry.path()));
    }

    void addBuiltIn(const std::string& path, std::string text) {
        builtInFiles[path] = texts_.emplace_back(std::move(text));
    }

    const object::Object* keep(object::Object object) { return &objects_.emplace_back(std::move(object)); }
    const object::Object* assemble(const std::string& text, const std::string& name = "test.asm") {
        return keep(assemble::assembleFile(name, text, environment));
    }
    const object::Object* assemble(const assemble::List& list) {
        return keep(assemble::assembleList(list, environment));
    }
    std::string write(const object::Object* object) { return object::writePrg(*object, diagnostics); }
    std::vector<const object::Object*> read(const std::string& text, const std::string& name = "test.prg") {
        std::vector<const object::Object*> objects;
        for (object::Object& object : object::readObjectFile(name, text, environment.instructionSet.cpu, diagnostics))
            objects.push_back(keep(std::move(object)));
        return objects;
    }
    object::Image linkInOrder(std::vector<const object::Object*> objects,
                              std::vector<const object::Object*> libraries = {}) {
        return link::linkInOrder({std::move(objects), std::move(libraries), {}}, environment.instructionSet.cpu,
                                 diagnostics);
    }

    // The messages of an action that must fail.
    template <typename Action>
    std::string errorsOf(Action action) {
        try {
            action();
        } catch (const BuildError& error) {
            return messages.str() + error.what();
        }
        return "no error";
    }

    Sources sources;
    std::ostringstream messages;
    Diagnostics diagnostics{sources, messages};
    BuiltInFiles builtInFiles;
    assemble::Environment environment;

private:
    std::deque<std::string> texts_;
    std::deque<object::Object> objects_;
};

inline std::string hexBytes(const std::vector<uint8_t>& bytes) {
    std::string text;
    for (uint8_t byte : bytes) text += (text.empty() ? "" : " ") + object::hex(byte, 2);
    return text;
}

}  // namespace elfc::tests
