// Errors and warnings, printed as `file:line:column: error: cause`.
#pragma once

#include <bitset>
#include <cstdint>
#include <iosfwd>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "support/source.h"

namespace elfc {

// Ends the build. `what()` is the cause, or empty when `Diagnostics` has already printed it.
class BuildError : public std::runtime_error {
public:
    explicit BuildError(const std::string& cause = "", Place place = {})
        : std::runtime_error(cause), place(std::move(place)) {}

    Place place;  // for a stage that has no `Diagnostics`
};

enum class Warning : uint8_t;  // see support/warnings.h

struct WarningOptions {
    using Set = std::bitset<64>;  // by Warning

    bool hidesAll = false;  // whatever the rest say
    bool allAreErrors = false;
    Set hidden;
    Set errors;
    Set neverErrors;
};

enum class Colour : bool { Off, On };

class Diagnostics {
public:
    Diagnostics(const Sources& sources, std::ostream& out, const WarningOptions& warnings = {},
                Colour colour = Colour::Off)
        : sources_(sources), out_(out), warnings_(warnings), colour_(colour) {}

    // Each shows the include chain, the line and a caret. After too many errors, `error` throws BuildError.
    void error(Location where, const std::string& cause);
    void warning(Warning kind, Location where, const std::string& cause);
    void note(Location where, const std::string& text);
    [[noreturn]] void fatal(Location where, const std::string& cause);

    // For stages that no longer have the source text. An empty file name prints `elfc: error: cause`.
    void error(const Place& where, const std::string& cause);
    void warning(Warning kind, const Place& where, const std::string& cause);
    void note(const Place& where, const std::string& text);

    // A pragma changes the options for the rest of its file, and for the files included there.
    const WarningOptions& warningsAt(Location where) const;
    void setWarningsFrom(Location where, const WarningOptions& warnings);

    bool failed() const { return errorCount_ > 0; }
    void throwIfFailed() const;

private:
    enum class Severity : uint8_t { Note, Warning, Error };

    template <typename Where>
    void warn(Warning kind, const WarningOptions& options, const Where& where, const std::string& cause);
    void print(Location where, Severity severity, const std::string& text);
    void print(const Place& where, Severity severity, const std::string& text);
    std::string painted(std::string_view style, const std::string& text) const;
    void countError();

    const Sources& sources_;
    std::ostream& out_;
    WarningOptions warnings_;
    std::map<std::pair<uint32_t, uint32_t>, WarningOptions> warningsFrom_;  // by file and offset
    Colour colour_;
    int errorCount_ = 0;
    bool lastWasShown_ = true;  // a note goes with the message before it
};

}  // namespace elfc
