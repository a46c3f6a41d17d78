// The way from the parts of a program to its image.
#include "driver/program.h"

#include <algorithm>
#include <optional>
#include <ostream>
#include <set>
#include <utility>

#include "driver/back_end.h"
#include "driver/carried_ir.h"
#include "driver/gather.h"
#include "driver/own_start.h"
#include "driver/profile_file.h"
#include "link/link.h"
#include "lower/whole_program.h"
#include "object/areas.h"

namespace elfc::driver {
namespace {

// What elfc's start-up code runs and copies is settled before the text of C files is assembled.
void refuseStartUpAreas(const object::Object& code) {
    for (const object::Fragment& fragment : code.fragments) {
        const std::string& area = fragment.area.name;
        if (fragment.bytes.empty() || (area != object::startUpArea && area != object::initializerArea)) continue;
        throw BuildError("assembly in C can add to " + area + " only with --no-std-crt0; move it to a .s file",
                         code.placeOf(fragment, 0));
    }
}

// The runtime's files. If only some routines are busy, the files that those do not reach take their small forms.
class Runtime {
public:
    Runtime(Workspace& workspace, const systems::LinkPlan& plan, const std::optional<std::vector<std::string>>& busy)
        : planned_(workspace.runtimeFiles(), workspace.assemblerEnvironment(plan.switches)) {
        auto switches = plan.switches;
        if (!busy || !switches.erase("FOR_SPEED")) return;
        small_.emplace(workspace.runtimeFiles(), workspace.assemblerEnvironment(switches));
        keepQuick(plan.options.entry);
        for (const std::string& name : *busy) keepQuick(name);
    }

    const object::Object* find(std::string_view name) {
        const object::Object* file = planned_.find(name);
        return !small_ || quick_.contains(file) ? file : small_->find(name);
    }

private:
    void keepQuick(std::string_view name) {
        const object::Object* file = planned_.find(name);
        if (!file || !quick_.insert(file).second) return;
        for (const object::Symbol& symbol : file->symbols)
            if (symbol.binding == object::Binding::Imported) keepQuick(symbol.name);
    }

    assemble::SourceLibrary planned_;
    std::optional<assemble::SourceLibrary> small_;
    std::set<const object::Object*> quick_;
};

class ProgramBuilder {
public:
    explicit ProgramBuilder(Workspace& workspace)
        : workspace_(workspace),
          counting_{{workspace.options.profileFile.has_value(), readProfilesToUse(workspace)}},
          parts_(gatherParts(workspace)),
          ownStart_(workspace.options.hasOwnStart ? std::make_optional<OwnStartUp>(parts_, workspace) : std::nullopt),
          libc_(builtInLibrary(workspace)),
          whole_(workspace.loweringContext(), loweringOptions(), inputs_, libc_) {
        workspace.applySettings(parts_.settings);
        for (const object::Object& object : parts_.objects) inputs_.objects.push_back(&object);
        for (const object::Object& proc : parts_.libraryProcs) inputs_.libraries.push_back(&proc);
        for (const object::Object& object : parts_.objects) refuseHandlersByName(object, workspace);
    }

    ir::Module optimize() {
        // With no C of its own, a program still has libc, whose entries need the right convention.
        if (parts_.modules.empty()) parts_.modules.emplace_back().sdcc = workspace_.options.sdcc;
        if (!ownStart_) workspace_.target->beforeJoining(parts_.modules, inputs_);
        ir::Module program = whole_.join(std::move(parts_.modules), needs_);
        const bool hasProfile = workspace_.options.profileFile || !workspace_.options.profilesToUse.empty();
        optimizeModule(program, Extent::WholeProgram, libc_, workspace_, hasProfile ? &counting_.prober : nullptr);
        noteStaleProfile();
        whole_.afterOptimising(program);
        workspace_.target->afterOptimising(program);
        return program;
    }

    BuiltProgram build() {
        if (!ownStart_ && isAssemblyAlone()) {
            object::Image image = link::linkInOrder(inputs_, workspace_.processor().cpu(), workspace_.diagnostics);
            workspace_.target->pad(image);
            std::string file = workspace_.target->package(image, std::nullopt);
            return {std::move(image), std::move(file), std::move(counting_)};
        }
        ir::Module program = optimize();
        whole_.reportUndefined(program);
        GeneratedCode code =
            generateCode(program, hasObjects() ? Extent::ProgramWithObjects : Extent::WholeProgram, workspace_,
                         sharingRoom(program), workspace_.options.profileFile ? &counting_.sites : nullptr);
        inputs_.objects.insert(inputs_.objects.begin(), &code.object);
        findNeeds(program, code);
        if (ownStart_) return linkWithOwnStart(program, code.object);
        object::chooseSections(code.object);
        refuseStartUpAreas(code.object);
        object::refuseSegments(code.object);
        const auto link = [this](Diagnostics& diagnostics) { return linkWithRuntime(diagnostics); };
        object::Image image =
            workspace_.target->layOut({program, code.object, inputs_, needs_, workspace_.diagnostics, link});
        workspace_.target->pad(image);
        std::string file = workspace_.target->package(image, needs_);
        return {std::move(image), std::move(file), std::move(counting_)};
    }

private:
    void noteStaleProfile() const {
        const std::vector<std::string>& names = counting_.prober.unmatched();
        if (names.empty() || workspace_.options.warnings.hidesAll) return;
        workspace_.note("the profile has no counts that fit '" + names[0] + "'" +
                        (names.size() > 1 ? " and " + std::to_string(names.size() - 1) + " more" : ""));
    }

    lower::WholeProgram::Options loweringOptions() const {
        return {workspace_.options.librarySet == LibrarySet::Small, parts_.foreignNames,
                ownStart_ ? std::optional(ownStart_->lowering()) : std::nullopt,
                workspace_.options.level != optimize::Level::Os};
    }

    // Only Intel HEX holds every such program, so the file is made once it is known to be wanted.
    BuiltProgram linkWithOwnStart(const ir::Module& program, object::Object& code) {
        ownStart_->addAreas(program, code);
        object::Image image = ownStart_->link(inputs_, needs_);
        if (workspace_.writesIntelHex() && workspace_.options.goal == Goal::Program)
            return {std::move(image), "", std::move(counting_)};
        if (!image.banks.empty())
            throw BuildError("an area lies above ffff, which only Intel HEX can say; write an .ihx file");
        workspace_.target->pad(image);
        std::string file = workspace_.target->package(image, std::nullopt);
        return {std::move(image), std::move(file), std::move(counting_)};
    }

    bool hasObjects() const { return !parts_.objects.empty() || !parts_.libraryProcs.empty(); }

    // Such a program brings its own addresses and start-up code.
    bool isAssemblyAlone() const {
        const std::string main = workspace_.processor().linkName("main");
        const auto definesMain = [&](const object::Object* object) {
            const std::vector<std::string> exports = object->exports();
            return std::find(exports.begin(), exports.end(), main) != exports.end();
        };
        return parts_.modules.empty() && !inputs_.objects.empty() &&
               std::none_of(inputs_.objects.begin(), inputs_.objects.end(), definesMain) &&
               std::none_of(inputs_.libraries.begin(), inputs_.libraries.end(), definesMain);
    }

    // Assembly, and whatever has an address or a section of its own, may lie at the restarts.
    codegen::SharingRoom sharingRoom(const ir::Module& program) const {
        codegen::SharingRoom room;
        if (!ownStart_) room.largestProgram = workspace_.target->largestUnbankedProgram();
        if (workspace_.options.level == optimize::Level::Os && !needs_.hasForeignCode &&
            !systems::placesItself(program))
            room.freeRestarts = workspace_.target->freeRestarts(needs_);
        return room;
    }

    void findNeeds(const ir::Module& program, const GeneratedCode& code) {
        needs_.usesPagePointer = code.usesPagePointer;
        needs_.usesRestarts = code.usesRestarts;
        needs_.hasRecursion = code.hasRecursion;
        needs_.stackBytes = code.stackBytes;
        if (!needs_.hasForeignCode) busyRoutines_ = code.busyRoutines;
        systems::findNeeds(program, goalOf(workspace_.options.level), code.object, needs_);
        needs_.sections = workspace_.target->sectionsOf(program, code.object);
    }

    // An image may show that start-up has more to do. Needs only grow, so this ends, and seldom takes a second round.
    object::Image linkWithRuntime(Diagnostics& diagnostics) {
        for (;;) {
            workspace_.showStep("linking");
            const systems::LinkPlan plan = workspace_.target->plan(needs_);
            Runtime runtime(workspace_, plan, busyRoutines_);
            link::Inputs inputs = inputs_;
            inputs.findBuiltIn = [&](std::string_view name) { return runtime.find(name); };
            std::optional<object::Object> vectors;
            if (!plan.source.empty()) {
                vectors = assemble::assembleFile("<start-up>", plan.source, workspace_.assemblerEnvironment());
                inputs.objects.push_back(&*vectors);
            }
            object::Image image = link::link(inputs, plan.options, diagnostics);
            needs_.hasZeroedData |= image.zeroed.size() > 0;
            needs_.zeroedBytes = std::max(needs_.zeroedBytes, image.zeroed.size());
            needs_.staticEnd = std::max(needs_.staticEnd, image.zeroed.end);
            if (workspace_.target->plan(needs_).switches == plan.switches) return image;
        }
    }

    Workspace& workspace_;
    Counting counting_;
    Parts parts_;
    std::optional<OwnStartUp> ownStart_;
    ir::Library libc_;
    link::Inputs inputs_;
    lower::WholeProgram whole_;
    systems::ProgramNeeds needs_;
    std::optional<std::vector<std::string>> busyRoutines_;
};

}  // namespace

ir::Module optimizedProgram(Workspace& workspace) { return ProgramBuilder(workspace).optimize(); }

BuiltProgram buildProgram(Workspace& workspace) { return ProgramBuilder(workspace).build(); }

}  // namespace elfc::driver
