// Gives entities their symbols, and finishes the module.
#include "parse/emit/symbols.h"

#include <algorithm>
#include <cctype>
#include <string_view>
#include <unordered_set>
#include <utility>

#include "ir/edit.h"
#include "parse/types/errors.h"
#include "parse/types/sdcc_layout.h"
#include "preprocess/lexer.h"
#include "support/warnings.h"

namespace elfc::parse {
namespace {

constexpr size_t maxInstructions = 1'000'000;
constexpr size_t maxDataMegabytes = 16;

// The words of assembly text that start with `prefix`, less the prefix. Comments and quoted text do not count.
std::vector<std::string_view> prefixedWords(std::string_view text, std::string_view prefix) {
    std::vector<std::string_view> words;
    while (!text.empty()) {
        auto length =
            static_cast<size_t>(std::find_if_not(text.begin(), text.end(), preprocess::isWordCharacter) - text.begin());
        if (length > prefix.size() && text.starts_with(prefix))
            words.push_back(text.substr(prefix.size(), length - prefix.size()));
        if (text[0] == ';') length = std::min(text.find('\n'), text.size());
        if (text[0] == '"' || text[0] == '\'') {
            const size_t end = text.find_first_of(std::string{text[0], '\n'}, 1);
            if (end != std::string_view::npos && text[end] == text[0]) length = end + 1;
        }
        text.remove_prefix(std::max<size_t>(length, 1));
    }
    return words;
}

// Whether a macro or repeat of sdasz80's may make a name out of parts, as in `_draw'kind`.
bool joinsMacroArguments(std::string text) {
    for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    bool isInComment = false;
    for (size_t i = std::min(text.find(".macro"), text.find(".irp")); i < text.size() - 1; ++i) {
        isInComment = text[i] == ';' || (isInComment && text[i] != '\n');
        if (!isInComment && text[i] == '\'' && preprocess::isWordCharacter(text[i - 1]) &&
            preprocess::isWordCharacter(text[i + 1]))
            return true;
    }
    return false;
}

// Its labels, constants and macros are there for other text even if it is inline and never called, as in SDCC.
bool holdsAssembly(ir::Symbol& symbol) {
    if (!symbol.asFunction()) return false;
    for (const ir::Block* block : symbol.asFunction()->blocks()) {
        for (const ir::Instruction* instruction : *block)
            if (instruction->op == ir::Op::Assembly) return true;
    }
    return false;
}

ir::Linkage linkageOfDefinition(const Entity& entity) {
    if (entity.storage != Entity::Storage::External) return ir::Linkage::Internal;
    if (entity.kind == Entity::Kind::Function && !entity.hasExternalVersion) return ir::Linkage::Internal;
    return entity.attributes.isWeak || entity.isExternInline ? ir::Linkage::Weak : ir::Linkage::Exported;
}

}  // namespace

Symbols::Symbols(std::string moduleName, const Sources& sources, Diagnostics& diagnostics)
    : sources_(sources), diagnostics_(diagnostics), module_(std::make_unique<ir::Module>()) {
    module_->name = std::move(moduleName);
}

ir::Position Symbols::position(Location where, const std::string& function) {
    const Place place = sources_.place(where);
    if (!origin_ || origin_->file != place.file || origin_->function != function) {
        origin_ = std::make_shared<const ir::Origin>(ir::Origin{place.file, function});
    }
    return {origin_, place.line, place.column};
}

ir::Symbol* Symbols::of(Entity& entity) {
    if (entity.symbol) return entity.symbol;
    std::string name = entity.attributes.linkName.empty() ? entity.name->text : entity.attributes.linkName;
    // The plain name stays free for a symbol that assembly text may name.
    if (entity.storage == Entity::Storage::StaticLocal) name += ".1";
    const bool isFunction = entity.kind == Entity::Kind::Function;
    const bool isExternal = entity.storage == Entity::Storage::External;
    if (ir::Symbol* known = module_->find(name); known && isExternal && known->linkage != ir::Linkage::Internal) {
        if (isFunction != (known->asFunction() != nullptr)) {
            abandon(diagnostics_, entity.location, "'" + name + "' is used both as a function and as a variable");
        }
        return entity.symbol = known;
    }
    const ir::Linkage linkage = isExternal ? ir::Linkage::Imported : ir::Linkage::Internal;
    entity.symbol =
        isFunction ? static_cast<ir::Symbol*>(module_->addFunction(name, linkage)) : module_->addGlobal(name, linkage);
    entity.symbol->position = position(entity.location);
    return entity.symbol;
}

ir::Symbol* Symbols::define(Entity& entity) {
    ir::Symbol* symbol = of(entity);
    if (symbol->linkage == ir::Linkage::Imported) symbol->linkage = ir::Linkage::Exported;
    symbol->position = position(entity.location, symbol->asFunction() ? entity.name->text : "");
    module_->moveToEnd(symbol);
    if (entity.hasLinkage()) lastDefinition_ = symbol;
    return symbol;
}

ir::Global* Symbols::anonymous(const std::string& role, int size, Location where) {
    ir::Global* global = module_->addGlobal(role + ".1", ir::Linkage::Internal);
    global->size = size;
    global->position = position(where, origin_ ? origin_->function : "");
    return global;
}

ir::Global* Symbols::literal(std::vector<uint8_t> bytes, Location where) {
    ir::Global* global = anonymous("literal", static_cast<int>(bytes.size()), where);
    countData(bytes.size(), where);
    global->bytes = std::move(bytes);
    global->isConstant = global->isLiteral = true;
    return global;
}

ir::Value Symbols::constant(const Expr& value) {
    const uint64_t bits = value.value.bits();
    const bool needsOrigin =
        value.type->isPointer() && !value.type->target->isFunction() && value.value.isConstant() && bits != 0;
    return needsOrigin ? ir::Value::address(module_->origin(), static_cast<int64_t>(bits)) : value.value;
}

void Symbols::addAssembly(std::string text, Location where) {
    module_->assembly.push_back({std::move(text), lastDefinition_, position(where)});
}

void Symbols::countInstruction(Location where) {
    if (++instructionCount_ <= maxInstructions) return;
    diagnostics_.fatal(where, "the file has more than the limit of " + std::to_string(maxInstructions) + " operations");
}

void Symbols::countData(size_t bytes, Location where) {
    dataSize_ += bytes;
    if (dataSize_ <= maxDataMegabytes << 20) return;
    diagnostics_.fatal(
        where, "the file has more than the limit of " + std::to_string(maxDataMegabytes) + " MB of initialised data");
}

// A call that comes before the program's own definition of a yielding name goes to that definition.
void Symbols::redirectReplaced(Scopes& scopes) {
    ir::CloneMap map;
    for (const Entity& entity : scopes.entities()) {
        if (!entity.symbol || !entity.replacement || of(*entity.replacement) == entity.symbol) continue;
        map.symbols[entity.symbol] = ir::Value::address(entity.replacement->symbol);
    }
    if (map.symbols.empty()) return;
    for (const auto& symbol : module_->symbols()) ir::replaceAddresses(*symbol, map);
}

void Symbols::complete(Entity& entity) {
    const Attributes& attributes = entity.attributes;
    ir::Symbol& symbol = *entity.symbol;
    const bool isDefinedHere = symbol.linkage != ir::Linkage::Imported;
    symbol.isPinned |= attributes.isUsed && isDefinedHere;
    symbol.isOptional |= attributes.isWeak && !isDefinedHere && !attributes.hardware.address;
    if (ir::Function* function = symbol.asFunction()) {
        if (entity.isDefined) function->linkage = linkageOfDefinition(entity);
        if (function->hasBody() && !entity.isDefined) return;  // another declaration has this link name
        if (!entity.isDefined) function->signature = signatureOf(entity.type, entity.type->parameters);
        function->inlining = attributes.inlining;
        function->neverReturns = attributes.neverReturns;
        function->returnsTwice = attributes.returnsTwice;
        return;
    }
    ir::Global& global = *symbol.asGlobal();
    global.size = std::max(global.size, entity.type->size());
    global.recordTag = recordTagOf(entity.type);
    if (!isDefinedHere) return;
    global.linkage = linkageOfDefinition(entity);
    if (entity.type->isComplete() || entity.isDefined) return;
    if (entity.type->isArray()) {
        if (attributes.hardware.address) return;  // it takes no room
        diagnostics_.warning(Warning::TentativeDefinitionArray, entity.location,
                             "array " + quoted(entity.name) + " has no size, and gets one element");
        global.size = entity.type->target->size();
    } else {
        diagnostics_.error(entity.location, quoted(entity.name) + " has the incomplete type " + quoted(entity.type));
    }
}

// Assembly text uses link names, so it does not mean a declaration that has another one.
ir::Symbol* Symbols::namedByAssembly(const Name* name, Scopes& scopes) {
    Entity* entity = scopes.linked(name);
    if (!entity) return module_->find(name->text);
    if (!entity->attributes.linkName.empty()) {
        if (ir::Symbol* known = module_->find(name->text)) return known;
        const Entity& labelled = *entity;
        entity = scopes.newEntity(labelled.kind, name, labelled.type, labelled.location);
        entity->storage = Entity::Storage::External;
    }
    return of(*entity);
}

void Symbols::pinNamesInAssembly(Scopes& scopes, preprocess::Names& names, const std::string& prefix,
                                 const WithIncludes& withIncludes) {
    bool mayBuildNames = false;
    const auto pin = [&](std::string_view written) {
        hasAssembly_ = true;
        const std::string text = withIncludes(written);
        mayBuildNames |= joinsMacroArguments(text);
        std::vector<ir::Value> addresses;
        std::unordered_set<const ir::Symbol*> listed;
        for (const std::string_view word : prefixedWords(text, prefix)) {
            ir::Symbol* symbol = namedByAssembly(names.get(word), scopes);
            if (!symbol || !listed.insert(symbol).second) continue;
            symbol->isPinned = true;
            addresses.push_back(ir::Value::address(symbol));
        }
        return addresses;
    };
    for (const ir::FileAssembly& line : module_->assembly) pin(line.text);
    for (const ir::Function* function : module_->functions()) {
        if (!function->isLeftAsWritten) continue;
        for (const ir::Block* block : function->blocks()) {
            for (ir::Instruction* instruction : *block) {
                if (instruction->op == ir::Op::Assembly) instruction->setOperands(pin(*instruction->text));
            }
        }
    }
    for (Entity& entity : scopes.entities()) {
        if (!hasAssembly_ || !entity.hasLinkage() || entity.replacement || sources_.file(entity.location).isBuiltIn)
            continue;
        if (mayBuildNames && entity.attributes.inlining == ir::Inlining::ByCost) of(entity)->isPinned = true;
        // Text may count on the order of variables, in which those with an initialiser lie apart, even if it is 0.
        ir::Global* global = entity.symbol && entity.isDefined ? entity.symbol->asGlobal() : nullptr;
        if (global && global->bytes.empty() && global->pointers.empty() && entity.type->size() != 0)
            global->bytes = {0};
    }
}

std::vector<ir::Symbol*> Symbols::unusedSymbols(Scopes& scopes) {
    std::unordered_set<const ir::Symbol*> reached;
    std::vector<ir::Symbol*> toVisit;
    const auto reach = [&](ir::Symbol* symbol) {
        if (reached.insert(symbol).second) toVisit.push_back(symbol);
    };
    for (const auto& symbol : module_->symbols()) {
        const bool isExported = symbol->linkage == ir::Linkage::Exported || symbol->linkage == ir::Linkage::Weak;
        if (isExported || symbol->isPinned || symbol->hardware.isHandler() || symbol->hardware.address)
            reach(symbol.get());
    }
    // Assembly text may jump to a label inside a function that nothing calls, or index past a variable.
    for (const Entity& entity : scopes.entities()) {
        if (!hasAssembly_ || !entity.symbol || entity.storage != Entity::Storage::Internal) continue;
        const bool isEmpty = entity.kind == Entity::Kind::Function && !entity.isDefined;
        const bool isEmitted = entity.attributes.inlining == ir::Inlining::ByCost || holdsAssembly(*entity.symbol);
        if (!isEmpty && isEmitted && !sources_.file(entity.location).isBuiltIn) {
            reach(entity.symbol);
        }
    }
    while (!toVisit.empty()) {
        ir::Symbol* symbol = toVisit.back();
        toVisit.pop_back();
        ir::forEachAddress(*symbol, [&](ir::Value address) { reach(address.symbol()); });
    }

    for (const Entity& entity : scopes.entities()) {
        ir::Function* function = reached.contains(entity.symbol) ? entity.symbol->asFunction() : nullptr;
        if (!function || function->hasBody() || function->linkage != ir::Linkage::Internal) continue;
        function->linkage = ir::Linkage::Imported;
        if (function->isPinned) continue;  // assembly text may define it
        diagnostics_.error(entity.location, "static function " + quoted(entity.name) + " is used but never defined");
    }
    std::vector<ir::Symbol*> unused;
    for (const auto& symbol : module_->symbols()) {
        if (!reached.contains(symbol.get())) unused.push_back(symbol.get());
    }
    return unused;
}

std::unique_ptr<ir::Module> Symbols::finish(Scopes& scopes, preprocess::Names& names, const std::string& symbolPrefix,
                                            const WithIncludes& withIncludes, ir::SdccMode sdcc) {
    redirectReplaced(scopes);
    pinNamesInAssembly(scopes, names, symbolPrefix, withIncludes);
    for (Entity& entity : scopes.entities()) {
        if (entity.symbol && entity.storage != Entity::Storage::Automatic) {
            complete(entity);
            completeHardware(entity);
        }
    }
    module_->sdcc = sdcc;
    if (sdcc == ir::SdccMode::Off) noteTypesUnlikeSdcc(scopes.entities());
    module_->remove(unusedSymbols(scopes));
    return std::move(module_);
}

}  // namespace elfc::parse
