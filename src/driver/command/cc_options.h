// The options that elfc shares with `cc` and not with ElfC; see docs/build-tools.md.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "driver/command/options.h"

namespace elfc::driver {

class CcOptionParser {
public:
    CcOptionParser(Options& options, Colour automaticColour) : options_(options), automaticColour_(automaticColour) {}

    // False if `word` is not one of these options. `takeValue` gives the next word. Throws BuildError.
    bool parse(const std::string& word, const std::function<std::string()>& takeValue);
    std::optional<FileKind> language() const { return language_; }  // that of the last -x

private:
    bool parseFlag(const std::string& word);
    bool parseWithValue(const std::string& word, const std::function<std::string()>& takeValue);

    Options& options_;
    const Colour automaticColour_;
    std::optional<FileKind> language_;
};

}  // namespace elfc::driver
