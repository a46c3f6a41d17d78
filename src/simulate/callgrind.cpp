// Prints a profile in the format of Valgrind's callgrind, with the functions of the source, inlined or not.
#include <algorithm>
#include <map>
#include <sstream>
#include <tuple>
#include <utility>

#include "simulate/profile.h"

namespace elfc::simulate {
namespace {

// The format has a record on each line, and no way to escape a line end.
std::string onOneLine(std::string text) {
    std::replace_if(
        text.begin(), text.end(), [](char c) { return c == '\n' || c == '\r'; }, '?');
    return text;
}

// Callgrind's `(number) name` for the first mention, and `(number)` afterwards.
class CallgrindNames {
public:
    std::string operator()(const std::string& name) {
        const auto [entry, isNew] = numbers_.emplace(name, numbers_.size() + 1);
        const std::string number = '(' + std::to_string(entry->second) + ')';
        return isNew ? number + ' ' + (name.empty() ? "???" : onOneLine(name)) : number;
    }

private:
    std::map<std::string, size_t> numbers_;
};

class CallGraph {
public:
    explicit CallGraph(const Profile& profile) : profile_(profile) {
        for (const Profile::Line& line : profile.lines) {
            if (!line.cycles) continue;
            nodes_[functionOf(line)].cycles[{line.file, line.number}] += line.cycles;
            chargeInlinedCalls(line, line.cycles);
        }
        for (const Profile::Call& call : profile.calls) {
            const Profile::Line& line = profile.lines[call.line];
            Edge& edge = nodes_[functionOf(line)].calls[{line.file, line.number, linked(call.callee)}];
            edge.count += call.count;
            edge.cycles += call.cycles;
            chargeInlinedCalls(line, call.cycles);
        }
    }

    void print(std::ostream& out) const {
        CallgrindNames files, functions;
        for (const auto& [function, node] : nodes_) {
            std::string current = function.first;
            const auto moveTo = [&](const std::string& file) {
                if (std::exchange(current, file) != file) out << "fi=" << files(file) << '\n';
            };
            out << "\nfl=" << files(current) << "\nfn=" << functions(function.second) << '\n';
            for (const auto& [line, cycles] : node.cycles) {
                moveTo(line.first);
                out << line.second << ' ' << cycles << '\n';
            }
            for (const auto& [site, edge] : node.calls) {
                const auto& [file, line, callee] = site;
                moveTo(file);
                // Nothing counts inlined calls, and readers take the cost of 0 calls for the caller's own.
                out << "cfi=" << files(callee.first) << "\ncfn=" << functions(callee.second)
                    << "\ncalls=" << std::max<uint64_t>(edge.count, 1) << " 0\n"
                    << line << ' ' << edge.cycles << '\n';
            }
        }
    }

private:
    using Function = std::pair<std::string, std::string>;  // file and name

    struct Edge {
        uint64_t count = 0, cycles = 0;
    };

    struct Node {
        std::map<std::pair<std::string, uint32_t>, uint64_t> cycles;  // by file and line
        std::map<std::tuple<std::string, uint32_t, Function>, Edge> calls;
    };

    Function linked(size_t index) const { return {profile_.functions[index].file, profile_.functions[index].name}; }

    Function functionOf(const Profile::Line& line) const {
        return line.inlinedFrom.empty() ? linked(line.function) : Function(line.file, line.inlinedFrom);
    }

    void chargeInlinedCalls(const Profile::Line& line, uint64_t cycles) {
        if (line.inlinedFrom.empty()) return;
        Function callee = functionOf(line);
        const Function outermost = linked(line.function);
        for (const object::SourcePosition& call : line.inlinedAt) {
            const bool isOutermost = call.function == outermost.second.substr(0, outermost.second.find('.'));
            const Function caller = isOutermost ? outermost : Function(call.file, call.function);
            nodes_[caller].calls[{call.file, call.line, callee}].cycles += cycles;
            callee = caller;
        }
        if (callee != outermost) nodes_[outermost].calls[{outermost.first, 0, callee}].cycles += cycles;
    }

    const Profile& profile_;
    std::map<Function, Node> nodes_;
};

}  // namespace

std::string printCallgrind(const Profile& profile, const std::string& programName) {
    std::ostringstream out;
    out << "# callgrind format\nversion: 1\ncreator: elfc\ncmd: " << onOneLine(programName)
        << "\npositions: line\nevents: Cycles\nsummary: " << profile.cycles() << '\n';
    CallGraph(profile).print(out);
    return out.str();
}

}  // namespace elfc::simulate
