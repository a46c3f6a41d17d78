#include "preprocess/warning_pragmas.h"

#include <string>

#include "support/warnings.h"

namespace elfc::preprocess {

void WarningPragmas::obey(std::string_view action, std::string_view option, Location where) {
    const WarningOptions& ofCommandLine = diagnostics_.warningsAt({});
    WarningOptions options = current_.value_or(ofCommandLine);
    const std::string name(option.starts_with("-W") ? option.substr(2) : "");
    if (action == "push") {
        pushed_.push_back(options);
    } else if (action == "pop") {
        options = pushed_.empty() ? ofCommandLine : pushed_.back();
        if (!pushed_.empty()) pushed_.pop_back();
    } else if (action == "ignored") {
        applyWarningOption("no-" + name, options);
    } else if (action == "warning") {
        applyWarningOption(name, options);
        applyWarningOption("no-error=" + name, options);
    } else if (action == "error") {
        applyWarningOption("error=" + name, options);
    }
    current_ = options;
    applyFrom(where);
}

void WarningPragmas::applyFrom(Location where) {
    if (current_) diagnostics_.setWarningsFrom(where, *current_);
}

}  // namespace elfc::preprocess
