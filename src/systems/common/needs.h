// What a program asks of its target.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "codegen/emit/options.h"
#include "ir/module.h"
#include "link/link.h"
#include "object/image.h"

namespace elfc::systems {

// A function that the CPU enters by itself.
struct Vector {
    std::string name;  // in C
    ir::Hardware::Role role = ir::Hardware::Role::Handler;
    std::optional<int> number;  // as in `__interrupt(2)`; of a named vector, its address
};

// What start-up code and the memory map depend on. The less a program needs, the less start-up code it gets.
struct ProgramNeeds {
    bool isForSpeed = true;
    bool usesArguments = false;
    bool usesHeap = false;
    bool usesPagePointer = false;
    bool usesRestarts = false;
    bool hasRecursion = false;
    bool hasTasks = false;
    bool hasForeignCode = false;      // assembly, or objects without IR
    bool exitsOnlyFromStart = false;  // nothing but __start calls __exit
    double multiplications = 0;       // of integers, estimated for one run; 0 unless it is optimised for speed
    int stackBytes = 0;               // the deepest use without recursion

    std::vector<link::FixedObject> fixedObjects{};
    std::vector<Vector> handlers{};  // those that the program does not install itself
    std::vector<link::Region> sections{};

    // The driver learns these from a first link.
    bool hasZeroedData = false;
    int zeroedBytes = 0;
    int staticEnd = 0;
};

// Fills in what the optimised `program` and its assembled `code` show. `needs.hasRecursion` must be set.
void findNeeds(const ir::Module& program, codegen::Goal goal, const object::Object& code, ProgramNeeds& needs);
// Whether the 1802 should multiply by a table of squares, under a system.
bool paysForSquares(const ProgramNeeds& needs);
// Whether something in it may lie in the first page, where the restarts are.
bool placesItself(const ir::Module& program);

}  // namespace elfc::systems
