// What the command takes from where it runs, rather than from its arguments.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "support/diagnostics.h"

namespace elfc::driver {

struct Surroundings {
    std::optional<std::string> defaultTarget;  // ELFC_TARGET
    std::filesystem::path executable;          // empty if it is not known
    Colour colour = Colour::Off;               // on if standard error is a terminal that wants it

    static Surroundings ofThisProcess();
    // The folders whose `include` and `lib` hold other people's libraries: the executable's, then its prefix.
    std::vector<std::filesystem::path> homes() const;
    // Where `make install` has put the headers and the files for other tools. Empty if that is not at hand.
    std::filesystem::path sharedFolder() const;
};

}  // namespace elfc::driver
