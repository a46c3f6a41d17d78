// `#pragma GCC diagnostic`, which changes the options for warnings from its place on.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "support/diagnostics.h"

namespace elfc::preprocess {

class WarningPragmas {
public:
    explicit WarningPragmas(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

    // `action` is push, pop, ignored, warning or error, and `option` is as in "-Wformat".
    void obey(std::string_view action, std::string_view option, Location where);
    // For each place where reading moves to another file.
    void applyFrom(Location where);

private:
    Diagnostics& diagnostics_;
    std::optional<WarningOptions> current_;  // once there has been a pragma
    std::vector<WarningOptions> pushed_;
};

}  // namespace elfc::preprocess
