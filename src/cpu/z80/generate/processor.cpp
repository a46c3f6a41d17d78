#include "cpu/z80/generate/processor.h"

#include "cpu/z80/descriptor.h"
#include "cpu/z80/descriptor_parts.h"
#include "cpu/z80/generate/target_parts.h"
#include "cpu/z80/instructions.h"
#include "cpu/z80/opening_text.h"
#include "cpu/z80/sdcc_functions.h"

namespace elfc::z80 {

cpu::Processor processor(std::string_view variantName) {
    const object::Variant variant = cpu::findVariant(family, variantName);
    const bool isZ180 = variant.features.has(z180);
    return {.instructionSet = isZ180 ? z180InstructionSet : instructionSet,
            .variant = variant,
            .macro = "__Z80__",
            .symbolPrefix = "_",
            .costs = isZ180 ? z180Costs() : costs(),
            .makeTarget = makeTarget,
            .surveyStack = surveyStack,
            .runsOffTheEnd = runsOffTheEnd,
            .provideStack = provideStack,
            .hasCallingConventions = true,
            .hasAreas = true,
            .suitFunctionsToSdcc = suitFunctionsToSdcc};
}

}  // namespace elfc::z80
