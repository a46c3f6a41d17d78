// The 1805's `dbnz`, for a loop that counts a whole register down.
#pragma once

#include <vector>

#include "assemble/list.h"

namespace elfc::cdp1802 {

// `items` is a function that has been laid out.
void useCountDowns(std::vector<assemble::Item>& items);

}  // namespace elfc::cdp1802
