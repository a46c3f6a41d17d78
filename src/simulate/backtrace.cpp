// Cuts a backtrace down to what the program's author can use, and prints it.
#include "simulate/backtrace.h"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "simulate/machine.h"

namespace elfc::simulate {
namespace {

// The innermost line of the program's own C, rather than one of the library or of assembly that it called.
std::string headingOf(const std::vector<BacktraceRow>& rows) {
    auto chosen = std::ranges::find_if(
        rows, [](const BacktraceRow& row) { return row.isInC && !row.place.file.starts_with("libc/"); });
    if (chosen == rows.end()) chosen = std::ranges::find_if(rows, &BacktraceRow::isInC);
    if (chosen == rows.end()) return "elfc";
    return chosen->place.file + ':' + std::to_string(chosen->place.line) + ':' + std::to_string(chosen->place.column);
}

std::string describeRow(const BacktraceRow& row) {
    if (row.function.empty()) return hex(row.address);
    return row.function + " at " +
           (row.place.line ? row.place.file + ':' + std::to_string(row.place.line) : hex(row.address));
}

bool isInStub(const BacktraceRow& row) { return isCompilersStub(row.function); }

}  // namespace

bool isCompilersStub(std::string_view function) {
    return function.starts_with("stub.") || function.ends_with(".stub") || function == "__banked_call";
}

std::string printFault(const std::string& cause, std::vector<BacktraceRow> rows) {
    constexpr size_t kMostRows = 16;
    const auto main = std::ranges::find(rows.rbegin(), rows.rend(), "main", &BacktraceRow::function);
    if (main != rows.rend()) rows.erase(main.base(), rows.end());
    if (!std::ranges::all_of(rows, isInStub)) std::erase_if(rows, isInStub);
    std::string text = headingOf(rows) + ": fault: " + cause + "\n    in " + describeRow(rows[0]) + '\n';

    std::vector<std::pair<std::string, size_t>> calls;  // each with how often it is there in a row
    for (size_t n = 1; n < rows.size(); ++n) {
        std::string call = describeRow(rows[n]);
        if (calls.empty() || calls.back().first != call) calls.emplace_back(std::move(call), 0);
        ++calls.back().second;
    }
    for (size_t n = 0; n < calls.size(); ++n) {
        if (n == kMostRows / 2 && calls.size() > kMostRows) {
            text += "    ...\n";
            n = calls.size() - kMostRows / 2;
        }
        const auto& [call, count] = calls[n];
        text += "    called from " + call + (count > 1 ? ", " + std::to_string(count) + " times\n" : "\n");
    }
    return text;
}

}  // namespace elfc::simulate
