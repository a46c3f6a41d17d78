// The imported functions that stand for an instruction or two of the CPU.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace elfc::ir {

class Function;

struct Intrinsic {
    enum class Kind : uint8_t {
        PortIn,  // from port `number`
        PortOut,
        WidePortIn,  // the first argument is the port's address
        WidePortOut,
        DisableInterrupts,
        EnableInterrupts,
        WaitForInterrupt,
        EnterCritical,  // gives 1 if interrupts were on, and 0 if not
        LeaveCritical,  // takes that byte
        WriteQ,
        ReadQ,
        ReadFlag,  // EF `number`
    };

    Kind kind = Kind::PortIn;
    int number = 0;
};

std::optional<Intrinsic> intrinsicOf(const Function& function);
std::string nameOf(Intrinsic intrinsic);

}  // namespace elfc::ir
