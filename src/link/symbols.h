// Files of symbols for emulators and their debuggers; see docs/emulators.md.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "object/image.h"

namespace elfc::link {

enum class SymbolFormat : uint8_t {
    Equates,      // as many assemblers write them
    NoIce,        // has segments
    Tcl,          // for an openMSX that loads no other: it fills the array that later ones fill from those
    SourceLevel,  // sjasmplus's SLD, which has segments and lines
};

std::optional<SymbolFormat> symbolFormatOf(std::string_view lowerCaseSuffix);
// Only the files that an editor can open get lines.
std::string printSymbols(const object::Image& image, SymbolFormat format,
                         const std::function<bool(const std::string& file)>& canBeOpened);

}  // namespace elfc::link
