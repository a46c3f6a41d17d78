// The clock on Elf/OS: a chip if there is one, or else the date that the kernel was given.
#include "calendar.h"
#include "elfos.h"

#define KERNEL_DATE ((const unsigned char*)0x0475)

__ClockKind __read_clock(struct tm* date) {
    enum { HAS_CLOCK = 0x10, FIRST_YEAR = 72 };
    unsigned char from_chip[6];
    const bool has_chip = __elfos_devices() & HAS_CLOCK && !__elfos_get_time(from_chip);
    const unsigned char* field = has_chip ? from_chip : KERNEL_DATE;
    date->tm_mon = *field++ - 1;
    date->tm_mday = *field++;
    date->tm_year = *field++ + FIRST_YEAR;
    date->tm_hour = *field++;
    date->tm_min = *field++;
    date->tm_sec = *field;
    return has_chip ? __CLOCK_CHIP : __STORED_DATE;
}
