// Turns the parser's entities and types into the debugger's tables.
#include "parse/emit/debug_recorder.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "ir/builder.h"
#include "ir/edit.h"

namespace elfc::parse {
namespace {

DebugInfo::Type::Kind debugKindOf(const Type& type) {
    using Kind = DebugInfo::Type::Kind;
    switch (type.kind) {
    case TypeKind::Void: return Kind::Void;
    case TypeKind::Bool: return Kind::Bool;
    case TypeKind::Pointer: return Kind::Pointer;
    case TypeKind::Array: return Kind::Array;
    case TypeKind::Function: return Kind::Function;
    case TypeKind::Record: return Kind::Record;
    default: return type.isFloating() ? Kind::Floating : Kind::Integer;
    }
}

// Code gets a new position where the line or the origin changes, so this separates a body on the line of its heading.
void separatePrologue(ir::Function& function) {
    ir::Position& heading = function.position;
    heading.origin = std::make_shared<const ir::Origin>(*heading.origin);
    for (ir::Instruction* instruction : *function.entry()) {
        if (instruction->position.line == heading.line && instruction->position.column == heading.column)
            instruction->position = heading;
    }
}

// The debugger may change a variable between any two lines, so no register may stand in for one. Other stores are left
// as they are, since a volatile one would let an address leave the program.
void keepAccesses(ir::Function& function) {
    for (ir::Instruction* load : ir::instructionsOf(function, ir::Op::Load)) load->isVolatile = true;
    for (ir::Instruction* store : ir::instructionsOf(function, ir::Op::Store))
        store->isVolatile |= store->operand(1).isConstant();
}

}  // namespace

void DebugRecorder::noteEndOfScope(const Entity& entity, const Entity& function, Location end) {
    const bool isLocal = entity.storage == Entity::Storage::Automatic || entity.storage == Entity::Storage::StaticLocal;
    if (isLocal && entity.kind == Entity::Kind::Variable && (entity.symbol || entity.isInVariadicArea))
        locals_[&function].push_back({&entity, end});
}

void DebugRecorder::finish(Scopes& scopes, const Types& types, ir::Module& module) {
    for (const auto& symbol : module.symbols()) kept_.insert(symbol.get());
    for (const ir::Function* function : module.functions())
        for (const auto& local : function->locals) kept_.insert(local.get());

    info_.hasSignedChar = types.basic(TypeKind::Char)->isSigned();
    DebugInfo::File file;
    file.definitions = definitions(scopes, types);
    for (const Entity& entity : scopes.entities()) {
        if (!entity.name || entity.replacement || !entity.location.known()) continue;
        const bool isKept = kept_.contains(entity.symbol);
        const bool isBuiltIn = sources_.file(entity.location).isBuiltIn;
        if (entity.kind == Entity::Kind::Variable && entity.hasLinkage() && (isKept || !isBuiltIn)) {
            if (entity.type->isComplete()) file.variables.push_back(variable(entity));
        } else if (entity.kind == Entity::Kind::Function && entity.isDefined && isKept && !isBuiltIn) {
            if (entity.symbol->asFunction()->hasBody()) file.functions.push_back(function(entity, module));
        }
    }
    info_.files.push_back(std::move(file));
    for (auto& symbol : module.release()) module.adopt(std::move(symbol));  // indexes the new names
}

std::vector<DebugInfo::Definition> DebugRecorder::definitions(Scopes& scopes, const Types& types) {
    std::vector<DebugInfo::Definition> all;
    const auto placeUnless = [&](bool isAtFileScope, Location location) {
        return isAtFileScope ? std::nullopt : std::optional(sources_.place(location));
    };
    for (const Entity& entity : scopes.entities()) {
        const bool isEnumerator = entity.kind == Entity::Kind::Enumerator;
        if (!isEnumerator && entity.kind != Entity::Kind::Typedef) continue;
        if (!entity.name || entity.replacement || !entity.location.known()) continue;
        all.push_back({entity.name->text, typeOf(entity.type),
                       isEnumerator ? std::optional<int64_t>(entity.value->signedBits()) : std::nullopt,
                       placeUnless(scopes.find(entity.name) == &entity, entity.location)});
    }
    for (const Tag& tag : types.tags()) {
        if (!tag.name || !tag.type || !tag.location.known()) continue;
        const char* keyword = tag.kind == Tag::Kind::Struct  ? "struct "
                              : tag.kind == Tag::Kind::Union ? "union "
                                                             : "enum ";
        all.push_back({keyword + tag.name->text, typeOf(tag.type), std::nullopt,
                       placeUnless(scopes.findTag(tag.name) == &tag, tag.location)});
    }
    return all;
}

const DebugInfo::Type* DebugRecorder::typeOf(const Type* type) {
    if (const auto known = types_.find(type); known != types_.end()) return known->second;
    DebugInfo::Type& made = info_.types.emplace_back();
    types_[type] = &made;
    made.kind = debugKindOf(*type);
    made.name = describe(type);
    made.size = type->size();
    made.isSigned = type->isInteger() && type->isSigned();
    if (type->target) made.target = typeOf(type->target);
    if (type->isEnum())
        for (const auto& [name, value] : type->tag->enumerators) made.enumerators.push_back({name->text, value});
    if (!type->isRecord()) return &made;
    for (const Field& field : type->tag->fields) {
        made.members.push_back({field.name ? field.name->text : "", typeOf(field.type), field.offset, field.bits.offset,
                                field.bits.count});
    }
    return &made;
}

// No other symbol of the program has it, so that linking leaves it alone.
std::string DebugRecorder::newSymbolName(const std::string& name) {
    return name + ".v" + std::to_string(info_.files.size()) + "_" + std::to_string(++symbolCount_);
}

DebugInfo::Variable DebugRecorder::variable(const Entity& entity) {
    DebugInfo::Variable made;
    made.name = entity.name->text;
    made.type = typeOf(entity.type);
    made.isStatic = entity.storage != Entity::Storage::External && entity.storage != Entity::Storage::Automatic;
    if (const ir::Hardware& hardware = entity.attributes.hardware; hardware.address) {
        if (hardware.space == ir::Hardware::Space::Memory) made.fixedAddress = *hardware.address;
        return made;
    }
    if (!kept_.contains(entity.symbol)) {
        if (entity.storage == Entity::Storage::External) made.symbol = made.name;  // another file may use it
        return made;
    }
    ir::Symbol& symbol = *entity.symbol;
    if (symbol.linkage == ir::Linkage::Internal && !symbol.isPinned) symbol.name = newSymbolName(made.name);
    if (symbol.asLocal()) symbol.linkage = ir::Linkage::Exported;
    made.symbol = symbol.name;
    return made;
}

DebugInfo::Function DebugRecorder::function(const Entity& entity, ir::Module& module) {
    ir::Function& code = *entity.symbol->asFunction();
    DebugInfo::Function made;
    made.name = entity.name->text;
    made.place = sources_.place(entity.location);
    std::vector<Local>& locals = locals_[&entity];
    std::ranges::stable_sort(locals, {}, [](const Local& local) { return local.entity->location.offset; });
    for (const auto& [local, end] : locals) {
        const auto isHeading = [&](const ir::Position& at) {
            return at.line == made.place.line && at.column == made.place.column;
        };
        DebugInfo::Variable& added = made.variables.emplace_back(variable(*local));
        added.isParameter =
            local->isInVariadicArea || (kept_.contains(local->symbol) && isHeading(local->symbol->position));
        added.firstLine = added.isParameter ? 0 : sources_.place(local->location).line;
        added.lastLine = sources_.place(end).line;
    }
    separatePrologue(code);
    keepAccesses(code);
    if (entity.type->target->isScalar() && !code.isLeftAsWritten)
        made.result = keepResult(entity.type->target, code, module);
    if (entity.type->target->isVoid() && !code.isLeftAsWritten) giveReturnsLines(code, module);
    return made;
}

// A bare return has no code of its own, so this gives the debugger something to stop at before the caller goes on.
void DebugRecorder::giveReturnsLines(ir::Function& function, ir::Module& module) {
    if (!scratch_) {
        scratch_ = module.addGlobal(newSymbolName("result"), ir::Linkage::Internal);
        scratch_->size = 1;
    }
    for (ir::Instruction* exit : ir::instructionsOf(function, ir::Op::Return))
        ir::Builder(exit).store(ir::Value::address(scratch_), ir::Value::constant(ir::Width::Byte, 0));
}

// Each function has a convention of its own, so a copy in memory is the one place where a result is sure to be found.
DebugInfo::Variable DebugRecorder::keepResult(const Type* type, ir::Function& function, ir::Module& module) {
    ir::Global* copy = module.addGlobal(newSymbolName("result"), ir::Linkage::Internal);
    copy->size = type->size();
    for (ir::Instruction* exit : ir::instructionsOf(function, ir::Op::Return)) {
        if (!exit->operands().empty() && !exit->operand(0).isUndefined())
            ir::Builder(exit).store(ir::Value::address(copy), exit->operand(0));
    }
    return {"", typeOf(type), copy->name};
}

}  // namespace elfc::parse
