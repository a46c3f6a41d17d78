// Recognises text that no reader here can take.
#pragma once

#include <string>
#include <string_view>

#include "support/diagnostics.h"

namespace elfc {

// Notepad's "Unicode" and PowerShell's `>` write UTF-16.
inline void refuseUtf16(const std::string& fileName, std::string_view bytes) {
    const auto isZero = [&](size_t i) { return bytes[i] == '\0'; };
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") ||
        (bytes.size() >= 4 && isZero(0) == isZero(2) && isZero(1) == isZero(3) && isZero(0) != isZero(1)))
        throw BuildError(fileName + ": the file is UTF-16; save it as UTF-8 or ASCII");
}

}  // namespace elfc
