// The report of a fault.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/source.h"

namespace elfc::simulate {

struct BacktraceRow {
    std::string function;  // empty outside the program
    Place place;           // has no line if only the address is known
    uint32_t address = 0;
    bool isInC = false;
};

// `file:line:column: fault: cause`, and then the rows, of which the first is the innermost.
std::string printFault(const std::string& cause, std::vector<BacktraceRow> rows);

// Such a function only passes a call on, to another convention or bank.
bool isCompilersStub(std::string_view function);

}  // namespace elfc::simulate
