// A bare board has no clock.
#include "calendar.h"

__ClockKind __read_clock(struct tm* date) { return __NO_CLOCK; }
