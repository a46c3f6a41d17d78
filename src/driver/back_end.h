// From a module of IR to an object.
#pragma once

#include "codegen/share/share_sequences.h"
#include "driver/workspace.h"
#include "ir/link/link.h"
#include "ir/module.h"
#include "ir/profile/probes.h"
#include "ir/profile/sites.h"
#include "object/object.h"

namespace elfc::driver {

enum class Extent : uint8_t { WholeProgram, ProgramWithObjects, NativeLibrary, SeparateObject };

struct GeneratedCode {
    object::Object object;
    int stackBytes = 0;
    bool hasRecursion = false;
    bool usesPagePointer = false;
    bool usesRestarts = false;
    std::optional<std::vector<std::string>> busyRoutines;
};

codegen::Goal goalOf(optimize::Level level);
ir::Library builtInLibrary(const Workspace& workspace);
void optimizeModule(ir::Module& module, Extent extent, ir::Library& libc, Workspace& workspace,
                    ir::Prober* prober = nullptr);
GeneratedCode generateCode(ir::Module& module, Extent extent, Workspace& workspace,
                           const codegen::SharingRoom& sharing = {}, ir::Sites* sites = nullptr);

}  // namespace elfc::driver
