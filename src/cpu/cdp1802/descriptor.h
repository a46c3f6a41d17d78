// The CDP1802 and its variants.
#pragma once

#include <string_view>

#include "cpu/processor.h"
#include "object/cpu.h"

namespace elfc::cdp1802 {

// The instructions that start with 68. The first CDP1804 has the register instructions, the calls and the counter.
constexpr object::Features extended{1};
// The CDP1804AC, 1805AC and 1806AC add `dbnz`, `dsav` and decimal arithmetic. They differ only in their own memory.
constexpr object::Features seriesA{2};
// An 1802 that a CDP1861 keeps in step. Every instruction must take two cycles, so there are no long branches or skips.
constexpr object::Features pixie{4};
inline constexpr object::Variant pixieVariant{"1802-pixie", pixie, "__PIXIE__"};

inline constexpr object::Variant variants[] = {
    {"1802"},
    pixieVariant,
    {"1804", extended, "__CDP1804__"},
    {"1805", extended | seriesA, "__CDP1805__"},
    {"1806", extended | seriesA, "__CDP1805__"},
};

inline constexpr object::Cpu family{
    .name = "cdp1802",
    .variants = variants,
    .addressField = object::Field::BigWord,
    .shortBranchField = object::Field::InPage,
    .jumpOpcode = 0xC0,
    .nopOpcode = 0xC4,
    .clocksPerCycle = 8,
    .stackPointsAtFreeByte = true,
    .callRoutineOpcode = 0xD4,  // SCRT's `sep r4`
    .tableCallOpcode = 0xD9,    // `gosub`
};

}  // namespace elfc::cdp1802
