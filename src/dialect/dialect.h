// What C source sees of each target. It stands apart from systems/ so that the first stage needs no back end.
#pragma once

#include <cstdint>
#include <string_view>

namespace elfc::dialect {

// libc is compiled once for each of these. Targets that share one differ only in runtime/.
enum class Library : uint8_t { Elfos, Cpm, Bare };

struct Dialect {
    Library library;
    std::string_view systemMacro;  // predefined for programs and for libc
    int memberAlignment;
};

constexpr Dialect elfos{Library::Elfos, "__ELFOS__", 2};
constexpr Dialect cpm{Library::Cpm, "__CPM__", 1};
constexpr Dialect bare{Library::Bare, "__BARE__", 1};

}  // namespace elfc::dialect
