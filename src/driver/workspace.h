// What all steps of one command share: its options, target, messages and files.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "assemble/assemble.h"
#include "driver/board.h"
#include "driver/command/options.h"
#include "driver/driver.h"
#include "lower/context.h"
#include "support/debug_info.h"
#include "systems/common/target.h"

namespace elfc::driver {

FileKind kindOf(const std::filesystem::path& path);  // by its suffix
// By -x, the suffix of a source, the file's first bytes, or else its suffix.
FileKind kindOfInput(const std::filesystem::path& path, const Options& options);

class Workspace {
public:
    Workspace(Options commandOptions, const Streams& commandStreams);

    const Options options;
    const Streams streams;
    Sources sources;
    Diagnostics diagnostics;
    const BuiltInFiles builtInFiles;
    const Board board;
    const std::unique_ptr<systems::Target> target;
    std::vector<std::string> headersRead;  // since `startDependencies`
    std::set<std::string> systemHeadersRead;
    DebugInfo debugInfo;  // under --debug

    const systems::Processor& processor() const { return target->description.processor; }
    assemble::Environment assemblerEnvironment(std::map<std::string, std::string> definitions = {});
    lower::Context loweringContext() { return {*target, diagnostics, options.hasOwnStart}; }
    // Gives the target the board's settings, then the program's, then those of the command line.
    void applySettings(const std::vector<systems::PlacedSetting>& fromProgram);
    std::vector<std::string> runtimeFiles() const { return target->runtimeFiles(builtInFiles); }
    bool writesIntelHex() const;
    void showStep(const std::string& step) const;  // under -v
    void note(const std::string& text) const;      // one that follows no other message

    void startDependencies();
    std::string sourceText(const std::string& name);  // empty if that file is not at hand
    bool isUsersFile(const std::string& name) const;  // rather than one that is built in, or gone

    // For both, the path "-" is the standard stream.
    std::string read(const std::filesystem::path& path);
    void addOutput(std::filesystem::path path, std::string bytes);
    // Nothing is written until all has been built. Throws BuildError if an output would replace an input.
    void writeOutputs();

private:
    std::vector<std::filesystem::path> filesRead_;
    std::vector<std::pair<std::filesystem::path, std::string>> outputs_;
    std::set<std::filesystem::path> written_;
};

}  // namespace elfc::driver
