// Prints a profile as tables.
#include "simulate/profile.h"

#include <algorithm>
#include <iomanip>
#include <map>
#include <sstream>
#include <utility>

namespace elfc::simulate {
namespace {

// The entries with cycles, most first, and otherwise in the order of their keys.
template <class Key>
std::vector<std::pair<Key, uint64_t>> byCycles(const std::map<Key, uint64_t>& cycles) {
    std::vector<std::pair<Key, uint64_t>> rows(cycles.begin(), cycles.end());
    std::erase_if(rows, [](const auto& row) { return row.second == 0; });
    std::stable_sort(rows.begin(), rows.end(), [](const auto& a, const auto& b) { return a.second > b.second; });
    return rows;
}

std::string trimmedLine(const std::string& text, uint32_t number) {
    constexpr size_t kLongest = 70;
    std::istringstream lines(text);
    std::string line;
    for (uint32_t n = 0; n < number; ++n) {
        if (!std::getline(lines, line)) return "";
    }
    line.erase(0, line.find_first_not_of(" \t"));
    return line.substr(0, std::min(line.find('\r'), kLongest));
}

class ProfileTables {
public:
    explicit ProfileTables(const Profile& profile) : profile_(profile), total_(profile.cycles()) { out_ << std::fixed; }

    std::string print(uint64_t clockKhz, const SourceReader& readSource) {
        const double seconds = static_cast<double>(total_) * profile_.clocksPerCycle / (clockKhz * 1000.0);
        out_ << total_ << " cycles, " << std::setprecision(4) << seconds << " s at " << clockKhz << " kHz";
        if (profile_.deepestStack) out_ << "; deepest stack " << *profile_.deepestStack << " bytes";
        out_ << "\n\n      cycles      %  with callees      calls  function\n";
        printFunctions();
        out_ << "\n      cycles      %  line\n";
        printLines(readSource);
        return out_.str();
    }

private:
    std::ostream& startRow(uint64_t cycles) {
        return out_ << std::setw(12) << cycles << std::setw(7) << std::setprecision(1) << 100.0 * cycles / total_
                    << "  ";
    }

    void printFunctions() {
        std::map<size_t, uint64_t> own;
        std::map<size_t, std::map<std::string, uint64_t>> inlined;
        for (const Profile::Line& line : profile_.lines) {
            own[line.function] += line.cycles;
            if (!line.inlinedFrom.empty()) inlined[line.function][line.inlinedFrom] += line.cycles;
        }
        for (const auto& [number, cycles] : byCycles(own)) {
            const Profile::Function& function = profile_.functions[number];
            startRow(cycles) << std::setw(12) << function.cyclesWithCallees << std::setw(11) << function.calls << "  "
                             << function.name << '\n';
            for (const auto& [name, share] : byCycles(inlined[number])) {
                startRow(share) << std::setw(27) << ""
                                << "of which inlined " << name << '\n';
            }
        }
    }

    // Lines below a thousandth of the total share the last row.
    void printLines(const SourceReader& readSource) {
        std::map<std::pair<std::string, uint32_t>, uint64_t> cyclesByLine;
        for (const Profile::Line& line : profile_.lines) {
            cyclesByLine[{line.number ? line.file : profile_.functions[line.function].name, line.number}] +=
                line.cycles;
        }
        std::map<std::string, std::string> texts;
        uint64_t otherCycles = 0, otherLines = 0;
        for (const auto& [place, cycles] : byCycles(cyclesByLine)) {
            const auto& [file, number] = place;
            if (cycles < total_ / 1000) {
                otherCycles += cycles;
                ++otherLines;
            } else if (number) {
                if (!texts.count(file)) texts[file] = readSource(file);
                startRow(cycles) << file << ':' << number << "  " << trimmedLine(texts[file], number) << '\n';
            } else {
                startRow(cycles) << "in " << file << '\n';
            }
        }
        if (otherLines) startRow(otherCycles) << otherLines << " other lines\n";
    }

    const Profile& profile_;
    const uint64_t total_;
    std::ostringstream out_;
};

}  // namespace

uint64_t Profile::cycles() const {
    uint64_t total = 0;
    for (const Line& line : lines) total += line.cycles;
    return total;
}

std::string printProfile(const Profile& profile, uint64_t clockKhz, const SourceReader& readSource) {
    return ProfileTables(profile).print(clockKhz, readSource);
}

}  // namespace elfc::simulate
