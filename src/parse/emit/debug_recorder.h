// Describes a file's variables and types to the debugger, and has the linker tell where each variable lies.
#pragma once

#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "ir/module.h"
#include "parse/types/scopes.h"
#include "support/debug_info.h"

namespace elfc::parse {

class DebugRecorder {
public:
    DebugRecorder(DebugInfo& info, const Sources& sources) : info_(info), sources_(sources) {}

    // The scope of `entity`, inside `function`, ends at `end`.
    void noteEndOfScope(const Entity& entity, const Entity& function, Location end);
    // Adds the file, whose symbols must be complete.
    void finish(Scopes& scopes, const Types& types, ir::Module& module);

private:
    struct Local {
        const Entity* entity = nullptr;
        Location end;
    };

    const DebugInfo::Type* typeOf(const Type* type);
    std::vector<DebugInfo::Definition> definitions(Scopes& scopes, const Types& types);
    std::string newSymbolName(const std::string& name);
    DebugInfo::Variable variable(const Entity& entity);
    DebugInfo::Function function(const Entity& entity, ir::Module& module);
    void giveReturnsLines(ir::Function& function, ir::Module& module);
    DebugInfo::Variable keepResult(const Type* type, ir::Function& function, ir::Module& module);

    DebugInfo& info_;
    const Sources& sources_;
    std::unordered_map<const Entity*, std::vector<Local>> locals_;  // by function
    std::unordered_map<const Type*, const DebugInfo::Type*> types_;
    std::unordered_set<const ir::Symbol*> kept_;  // an entity may still point to a symbol that was dropped
    int symbolCount_ = 0;
    ir::Global* scratch_ = nullptr;
};

}  // namespace elfc::parse
