// The limits of one object file or library, in either format.
#pragma once

#include "support/budget.h"

namespace elfc::object {

struct ReadLimits {
    Budget records{2'000'000, "there are more records"};
    Budget pieces{100'000, "there are more procs and areas"};
    Budget bytes{32'000'000, "there are more bytes of code and data"};
};

}  // namespace elfc::object
