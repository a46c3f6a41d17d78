// FNV-1a. Objects store its values, so it must stay as it is.
#pragma once

#include <cstdint>
#include <string_view>

namespace elfc::parse {

constexpr uint32_t hashWith(uint32_t hash, uint32_t value) { return (hash ^ value) * 16777619; }

constexpr uint32_t hashOfName(std::string_view name) {
    uint32_t hash = 2166136261;
    for (const char letter : name) hash = hashWith(hash, static_cast<unsigned char>(letter));
    return hash;
}

}  // namespace elfc::parse
