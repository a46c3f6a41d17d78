// Runs the elfc command in process, and gives tests a folder of their own to do it in.
#pragma once

#include <algorithm>
#include <filesystem>
#include <random>
#include <sstream>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "driver/driver.h"
#include "support/files.h"

namespace elfc::testing {

class TemporaryFolder {
public:
    TemporaryFolder() { std::filesystem::create_directory(path); }
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path, ignored);
    }

    const std::filesystem::path path =
        std::filesystem::temp_directory_path() / ("elfc-test-" + std::to_string(std::random_device()()));
};

// An empty folder that is the current one while this lasts.
class Sandbox {
public:
    Sandbox() { std::filesystem::current_path(folder_.path); }
    ~Sandbox() {
        std::error_code ignored;
        std::filesystem::current_path(project, ignored);
    }

    const std::filesystem::path project = std::filesystem::current_path();

private:
    TemporaryFolder folder_;
};

struct CommandResult {
    int status = 0;
    std::string out;
    std::string err;
};

// A program that it runs sees the files in `directory`, a fixed clock, and the worst that a real machine does.
inline CommandResult elfcCommand(const std::vector<std::string>& arguments, const std::string& input = "",
                                 const std::filesystem::path& directory = ".") {
    std::istringstream in(input);
    std::ostringstream out;
    std::ostringstream err;
    simulate::RunOptions simulation;
    simulation.directory = directory;
    simulation.clock = {2026, 3, 14, 15, 9, 26};
    simulation.maxCycles = 1'000'000'000;
    simulation.strict = true;
    const int status = driver::run(arguments, {in, out, err}, simulation);
    return {status, out.str(), err.str()};
}

// The files in and below `folder` with that suffix, in order.
inline std::vector<std::filesystem::path> filesBelow(const std::filesystem::path& folder, std::string_view suffix) {
    std::vector<std::filesystem::path> paths;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, ignored)) {
        if (entry.path().extension() == suffix) paths.push_back(entry.path());
    }
    std::sort(paths.begin(), paths.end());
    return paths;
}

}  // namespace elfc::testing
