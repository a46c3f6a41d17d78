// The parser's way through a file, its recovery from errors, and its reports.
#include "parse/parser.h"

#include <optional>
#include <ostream>

#include "ir/foreign_pointers.h"
#include "parse/emit/debug_recorder.h"
#include "parse/types/declared_types.h"

namespace elfc::parse {
namespace {

constexpr int maxParserNesting = 500;

const char* describeRole(const Entity& entity) {
    if (entity.kind == Entity::Kind::Typedef) return "typedef";
    if (entity.kind == Entity::Kind::Enumerator) return "constant";
    if (entity.storage == Entity::Storage::Automatic) return "auto";
    if (entity.storage != Entity::Storage::External) return "static";
    return entity.symbol && entity.symbol->linkage != ir::Linkage::Imported ? "public" : "extern";
}

}  // namespace

std::unique_ptr<ir::Module> parseFile(const SourceFile& file, const Options& options, Sources& sources,
                                      Diagnostics& diagnostics) {
    return Parser(file, options, sources, diagnostics).translationUnit();
}

Parser::Parser(const SourceFile& file, const Options& options, Sources& sources, Diagnostics& diagnostics)
    : options_(options),
      sources_(sources),
      diagnostics_(diagnostics),
      preprocessor_(file, options.preprocess, sources, diagnostics),
      tokens_(preprocessor_, sources, diagnostics),
      types_(options.preprocess.hasSignedChar),
      operators_(types_, diagnostics),
      symbols_(file.name, sources, diagnostics),
      memberAlignment_(options.layout.memberAlignment) {
    operators_.sdcc = options.sdccSettings;
    const Name* argumentList = preprocessor_.names().get("__builtin_va_list");
    scopes_.declare(scopes_.newEntity(Entity::Kind::Typedef, argumentList, types_.pointerTo(basic(TypeKind::Int)), {}));
}

// translation-unit: {declaration | function-definition}
std::unique_ptr<ir::Module> Parser::translationUnit() {
    std::optional<DebugRecorder> recorder;
    if (options_.debugInfo) {
        recorder.emplace(*options_.debugInfo, sources_);
        scopes_.onEndOfScope = [&](const Entity& entity) {
            if (function_) recorder->noteEndOfScope(entity, function_->entity, tokens_.lastTaken());
        };
    }
    for (pragmas(); !tokens_.peek().is(TokenKind::End); pragmas()) recovering(&Parser::declaration);
    resolveForwardNames();
    diagnostics_.throwIfFailed();
    if (std::ostream* out = options_.dumps.globalSymbols) dumpSymbols(*out, 0, false);
    if (options_.notesDeclaredTypes) noteDeclaredTypes(scopes_.entities(), sources_, diagnostics_);
    if (options_.replacedLibraryNames) addReplacedLibraryNames(scopes_, sources_, *options_.replacedLibraryNames);
    if (options_.plainPointersOverrideConst) releaseUnprotectedConstants();
    if (operators_.makesForeignPointer) symbols_.imported(std::string(ir::foreignPointersName), {})->isPinned = true;
    std::unique_ptr<ir::Module> module;
    try {
        module = symbols_.finish(scopes_, preprocessor_.names(), options_.symbolPrefix, options_.withIncludes,
                                 options_.sdcc);
    } catch (const Abandoned&) {
        throw BuildError();
    }
    reportVoidResults(*module);
    diagnostics_.throwIfFailed();
    if (std::ostream* out = options_.dumps.statistics) dumpStatistics(*out, *module);
    if (recorder) recorder->finish(scopes_, types_, *module);
    return module;
}

// The optimiser makes constants again of those that nothing writes.
void Parser::releaseUnprotectedConstants() {
    for (const Entity& entity : scopes_.entities()) {
        ir::Global* global = entity.symbol ? entity.symbol->asGlobal() : nullptr;
        if (global && (operators_.unprotectsAnything || operators_.unprotected.contains(global)))
            global->isConstant = false;
    }
}

Override<int> Parser::nest() {
    if (nesting_ == maxParserNesting) {
        diagnostics_.fatal(tokens_.peek().location,
                           "nesting is deeper than the limit of " + std::to_string(maxParserNesting));
    }
    return {nesting_, nesting_ + 1};
}

void Parser::recovering(void (Parser::*rule)()) {
    const size_t mark = operators_.treeMark();
    const size_t takenBefore = tokens_.takenCount();
    const TokenStream::Depth depth = tokens_.depth();
    try {
        (this->*rule)();
    } catch (const Abandoned&) {
        if (tokens_.takenCount() == takenBefore) tokens_.take();
        tokens_.recover(depth);
    }
    operators_.freeTrees(mark);
}

// What the built-in headers declare is listed only if it is used.
void Parser::dumpSymbols(std::ostream& out, size_t firstEntity, bool showsLocals) {
    for (size_t i = firstEntity; i < scopes_.entities().size(); ++i) {
        const Entity& entity = scopes_.entities()[i];
        if (!entity.name) continue;
        const bool isLocal =
            entity.storage == Entity::Storage::Automatic || entity.storage == Entity::Storage::StaticLocal;
        if (showsLocals ? !isLocal : scopes_.find(entity.name) != &entity) continue;
        if (isBuiltIn(entity) && (!entity.symbol || entity.isDefined)) continue;
        out << (showsLocals ? "    " : "") << describeRole(entity) << ' ' << entity.name->text << " : "
            << describe(entity.type);
        if (entity.kind == Entity::Kind::Enumerator) out << " = " << entity.value->signedBits();
        if (entity.kind == Entity::Kind::Variable) out << ", size " << entity.type->size();
        out << '\n';
    }
}

void Parser::dumpStatistics(std::ostream& out, const ir::Module& module) {
    int instructionCount = 0;
    for (const ir::Function* function : module.functions()) instructionCount += function->instructionIdLimit();
    long dataSize = 0;
    for (const ir::Global* global : module.globals()) dataSize += global->size;
    out << "tokens: " << tokens_.takenCount() << "\nsymbols: " << scopes_.entities().size()
        << "\nfunctions: " << module.functions().size() << "\ninstructions: " << instructionCount
        << "\nbytes of data: " << dataSize << '\n';
}

}  // namespace elfc::parse
