// Reads the inputs of a link, and searches the user's libraries as Link/02 does: the first definition wins.
#include "driver/gather.h"

#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <optional>
#include <system_error>
#include <utility>

#include "driver/carried_ir.h"
#include "driver/translate.h"
#include "ir/edit.h"
#include "ir/link/declarations.h"
#include "lower/routines.h"
#include "lower/whole_program.h"
#include "object/areas.h"
#include "support/warnings.h"

namespace elfc::driver {
namespace {

// ElfC's headers name these in every object, and makefiles the last two. The built-in library stands for them all.
bool isStandardLibrary(const std::string& file) {
    constexpr auto names = std::to_array<std::string_view>(
        {"ctype.lib", "elfc.lib", "elfio.lib", "elfstd.lib", "float32.lib", "math32.lib", "stdio.lib", "stdlib.lib",
         "string.lib", "time.lib", "dirent.lib", "edosc.lib", "edosdir.lib", "edosstd.lib", "minio.lib", "c.lib",
         "m.lib"});
    return std::find(names.begin(), names.end(), file) != names.end();
}

// `gosub` leaves no record in an object, only its opcode. A false alarm costs bytes, but fails the link where the table
// cannot be had; there, a source's operands and data are passed over.
bool mayUseDispatchTable(const object::Object& object, const systems::Target& target) {
    const std::optional<uint8_t> gosubOpcode = object.cpu->tableCallOpcode;
    const bool countsOnlyOpcodes = target.hasDisplay() && kindOf(object.name) == FileKind::Assembly;
    return gosubOpcode && std::ranges::any_of(object.fragments, [&](const object::Fragment& fragment) {
               if (!countsOnlyOpcodes) return std::ranges::count(fragment.bytes, *gosubOpcode) != 0;
               return std::ranges::any_of(fragment.instructions, [&](uint32_t offset) {
                   return offset < fragment.bytes.size() && fragment.bytes[offset] == *gosubOpcode;
               });
           });
}

std::string optionsOf(ir::SdccMode mode) {
    constexpr const char* words[] = {"without --sdcc", "with --sdcc", "with --sdcccall=0"};
    return words[static_cast<size_t>(mode)];
}

class Gatherer {
public:
    explicit Gatherer(Workspace& workspace) : workspace_(workspace) {}

    Parts gather() {
        for (const std::filesystem::path& path : workspace_.options.pragmaFiles)
            addModule(parseSource(path, workspace_), path.string());
        bool hasFailed = false;
        for (const std::filesystem::path& path : workspace_.options.inputs) {
            try {
                addInput(path);
            } catch (const BuildError& error) {
                // Its errors have been reported; the other files may have more.
                if (*error.what() != '\0') throw;
                hasFailed = true;
            }
        }
        if (hasFailed) throw BuildError();
        addLinkerDefinitions();
        for (const std::filesystem::path& path : workspace_.board.drivers) addDriver(path);
        for (const std::string& name : workspace_.options.libraries) namedLibraries_.push_back(libraryOfOption(name));
        // Besides main, these are the names by which libc reaches a program's own start-up code and console.
        for (const char* name : {"main", "_init"}) wanted_.insert(workspace_.processor().linkName(name));
        do {
            for (; !namedLibraries_.empty(); namedLibraries_.pop_front()) openNamedLibrary(namedLibraries_.front());
        } while (takeWantedProcs());
        ir::checkDeclarations(parts_.modules, workspace_.diagnostics);
        checkTypesSharedWithSdcc();
        for (const std::vector<object::Object>* list : {&parts_.objects, &parts_.libraryProcs})
            for (const object::Object& object : *list) checkSdccCall(object);
        workspace_.diagnostics.throwIfFailed();
        return std::move(parts_);
    }

private:
    struct LibraryName {
        std::string file;
        std::string namedBy;
        std::string archive = {};  // another name that it may have
    };

    static LibraryName libraryOfOption(const std::string& name) {
        if (name.starts_with(':')) return {name.substr(1), ""};
        return {name + ".lib", "", "lib" + name + ".a"};
    }

    void addInput(const std::filesystem::path& path) {
        switch (becomesIr(path, workspace_) ? FileKind::C : kindOfInput(path, workspace_.options)) {
        case FileKind::C: addModule(parseSource(path, workspace_), path.string()); break;
        case FileKind::Assembly: addObject(assembleSource(path, workspace_), parts_.objects); break;
        case FileKind::Object:
            for (object::Object& proc : readObjects(path, workspace_)) addObject(std::move(proc), parts_.objects);
            break;
        case FileKind::Library:
            // SDCC looks for it in the folders of -L too.
            if (std::error_code ignored;
                workspace_.options.namesOutputsAsSdcc && !std::filesystem::exists(path, ignored))
                return openNamedLibrary({path.string(), ""});
            return openLibrary(path);
        case FileKind::Other:
            throw BuildError("'" + path.string() + "' is not a .c or .asm file, an object or a library");
        }
    }

    void addLinkerDefinitions() {
        object::Object object;
        object.name = "-Wl-g";
        object.cpu = &workspace_.processor().cpu();
        for (const auto& [name, value] : workspace_.options.linkerDefinitions)
            object.add({name, object::Binding::Exported, std::nullopt, value});
        if (!object.symbols.empty()) addObject(std::move(object), parts_.objects);
    }

    // The program's own definitions take the place of a board's.
    void addDriver(const std::filesystem::path& path) {
        workspace_.headersRead.push_back(path.generic_string());  // for -MD
        if (kindOf(path) != FileKind::C) return addInput(path);
        ir::Module module = parseSource(path, workspace_);
        lower::makeReplaceable(module);
        addModule(std::move(module), path.string());
    }

    void addModule(ir::Module module, const std::string& file) {
        if (parts_.modules.empty()) {
            firstModule_ = file;
        } else if (const ir::SdccMode first = parts_.modules.front().sdcc; module.sdcc != first) {
            const bool agreeOnData = first != ir::SdccMode::Off && module.sdcc != ir::SdccMode::Off;
            workspace_.diagnostics.error(Place{file}, "it is compiled " + optionsOf(module.sdcc) + ", and " +
                                                          firstModule_ + " " + optionsOf(first) + ", so their " +
                                                          (agreeOnData ? "calling conventions" : "layouts") +
                                                          " differ");
        }
        const lower::Directives directives = lower::takeDirectives(module);
        for (const std::string& library : directives.libraries) namedLibraries_.push_back({library, file});
        wanted_.insert(directives.required.begin(), directives.required.end());
        parts_.settings.insert(parts_.settings.end(), directives.settings.begin(), directives.settings.end());
        addForeignNames(lower::wordsInAssembly(module, workspace_.assemblerEnvironment()));
        addForeignNames(lower::labelsOfRoutines(module));

        const systems::Processor& processor = workspace_.processor();
        for (const auto& symbol : module.symbols()) {
            if (symbol->linkage == ir::Linkage::Exported) defined_.insert(processor.linkName(symbol->name));
            ir::forEachAddress(*symbol, [&](ir::Value address) {
                const ir::Symbol& used = *address.symbol();
                if (used.linkage == ir::Linkage::Imported && !used.isOptional)
                    wanted_.insert(processor.linkName(used.name));
            });
        }
        parts_.modules.push_back(std::move(module));
    }

    void addObject(object::Object object, std::vector<object::Object>& list) {
        if (std::optional<ir::Module> module = carriedModule(object, workspace_)) {
            return addModule(std::move(*module), object.name);
        }
        object::chooseSections(object);
        if (!workspace_.options.hasOwnStart) object::foldStartUpAreas(object);
        for (const std::string& library : object.libraries) namedLibraries_.push_back({library, object.name});
        for (const std::string& name : object.exports()) defined_.insert(name);
        wanted_.insert(object.required.begin(), object.required.end());
        if (mayUseDispatchTable(object, *workspace_.target)) object.required.emplace_back("__elfc_table");
        addForeignNames(object.imports());
        list.push_back(std::move(object));
    }

    void addForeignNames(const std::vector<std::string>& names) {
        wanted_.insert(names.begin(), names.end());
        parts_.foreignNames.insert(names.begin(), names.end());
    }

    void openNamedLibrary(const LibraryName& name) {
        std::vector<std::filesystem::path> folders{""};
        folders.insert(folders.end(), workspace_.options.libraryPaths.begin(), workspace_.options.libraryPaths.end());
        folders.push_back(std::filesystem::path(name.namedBy).parent_path());
        // ElfC's own libraries may be there too.
        if (!isStandardLibrary(name.file))
            for (const std::filesystem::path& home : workspace_.options.homes) folders.push_back(home / "lib");
        for (const std::filesystem::path& folder : folders) {
            std::error_code ignored;
            for (const std::string& file : {name.file, name.archive})
                if (!file.empty() && std::filesystem::is_regular_file(folder / file, ignored))
                    return openLibrary(folder / file);
        }
        if (isStandardLibrary(name.file)) return;
        const std::string cause =
            "cannot find the library '" + name.file + (name.archive.empty() ? "'" : "' or '" + name.archive + "'");
        // SDCC only warns, and builds count on it where a library would be empty.
        if (workspace_.options.namesOutputsAsSdcc)
            workspace_.diagnostics.warning(Warning::MissingLibrary, Place{name.namedBy}, cause);
        else
            workspace_.diagnostics.error(Place{name.namedBy}, cause);
    }

    void openLibrary(const std::filesystem::path& path) {
        std::error_code ignored;
        if (!openLibraries_.insert(std::filesystem::absolute(path, ignored).lexically_normal()).second) return;
        for (object::Object& proc : readObjects(path, workspace_)) {
            for (const std::string& name : proc.exports()) providers_.emplace(name, procs_.size());
            // Lines between procs belong to the whole library.
            if (proc.fragments.empty()) {
                for (const std::string& library : proc.libraries) namedLibraries_.push_back({library, path.string()});
            }
            procs_.emplace_back(std::move(proc));
        }
    }

    bool takeWantedProcs() {
        bool hasTaken = false;
        for (const std::string& name : std::set(wanted_)) {
            const auto provider = providers_.find(name);
            if (defined_.contains(name) || provider == providers_.end()) continue;
            if (std::optional<object::Object> proc = std::exchange(procs_[provider->second], std::nullopt)) {
                addObject(std::move(*proc), parts_.libraryProcs);
                hasTaken = true;
            }
        }
        return hasTaken;
    }

    // Each file's own declarations count, so this comes before the modules are joined.
    void checkTypesSharedWithSdcc() {
        std::map<std::string, const object::Object*> sharers;
        for (const std::vector<object::Object>* list : {&parts_.objects, &parts_.libraryProcs}) {
            for (const object::Object& object : *list) {
                if (!object.isFromSdcc) continue;
                for (const std::string& name : object.exports()) sharers.emplace(name, &object);
                for (const std::string& name : object.imports()) sharers.emplace(name, &object);
            }
        }
        for (const ir::Module& module : parts_.modules) {
            for (const auto& symbol : module.symbols()) {
                if (symbol->unlikeSdcc.empty()) continue;
                const auto sharer = sharers.extract(workspace_.processor().linkName(symbol->name));
                if (sharer.empty()) continue;
                workspace_.diagnostics.error(placeOf(symbol->position),
                                             "'" + symbol->name + "' is shared with SDCC's object " +
                                                 sharer.mapped()->name + ", but uses " + symbol->unlikeSdcc);
            }
        }
    }

    // An object with another default convention can share only functions that name their own, or that need none.
    void checkSdccCall(const object::Object& object) {
        const ir::SdccMode mode = parts_.modules.empty() ? workspace_.options.sdcc : parts_.modules.front().sdcc;
        const int programs = mode == ir::SdccMode::OnStack ? 0 : 1;
        if (object.sdccCall.value_or(programs) == programs) return;
        const auto conflicts = [&](const std::string& linkName) {
            const std::string name = workspace_.processor().cNameOf(linkName).value_or("");
            for (const ir::Module& module : parts_.modules) {
                ir::Symbol* symbol = module.find(name);
                if (!symbol || symbol->linkage == ir::Linkage::Internal) continue;
                const ir::Function* function = symbol->asFunction();
                return function && function->signature.calling.kind == ir::Calling::Kind::Usual &&
                       (!function->signature.parameters.empty() || function->signature.result.width != ir::Width::None);
            }
            return !name.empty() && !name.starts_with("__sdcc_") && !defined_.contains(linkName);  // it is libc's
        };
        for (const std::vector<std::string>& names : {object.exports(), object.imports()}) {
            const auto shared = std::ranges::find_if(names, conflicts);
            if (shared == names.end()) continue;
            const std::string number = std::to_string(1 - programs);
            workspace_.diagnostics.error(Place{object.name}, "its calling convention is sdcccall(" + number +
                                                                 "), but the program has the other for '" +
                                                                 shared->substr(1) +
                                                                 "'; compile with --sdcccall=" + number);
            throw BuildError();
        }
    }

    Workspace& workspace_;
    Parts parts_;
    std::string firstModule_;
    std::set<std::string> defined_;  // link names, as are the next two
    std::set<std::string> wanted_;
    std::map<std::string, size_t> providers_;
    std::vector<std::optional<object::Object>> procs_;  // of all open libraries; empty once taken
    std::deque<LibraryName> namedLibraries_;
    std::set<std::filesystem::path> openLibraries_;
};

}  // namespace

Parts gatherParts(Workspace& workspace) { return Gatherer(workspace).gather(); }

}  // namespace elfc::driver
