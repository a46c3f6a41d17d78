/* Signed 32-bit division and comparison: dates from seconds, loans in cents, integer square roots. */
#include "bench.h"

struct date { int year, month, day, hour, minute; };

static void to_date(int32_t seconds, struct date *date) {
    int32_t days = seconds / 86400 + 719468, era = days / 146097, day = days % 146097;
    int32_t year = (day - day / 1460 + day / 36524 - day / 146096) / 365;
    int in_year = day - (365 * year + year / 4 - year / 100), month = (5 * in_year + 2) / 153;
    date->day = in_year - (153 * month + 2) / 5 + 1;
    date->month = month < 10 ? month + 3 : month - 9;
    date->year = year + era * 400 + (date->month <= 2);
    date->hour = seconds % 86400 / 3600;
    date->minute = seconds % 3600 / 60;
}

static int32_t interest_paid(int32_t balance, int rate, int32_t payment) {
    int32_t total = 0;
    while (balance > 0) {
        int32_t interest = (balance * rate + 600) / 1200;
        total += interest;
        balance += interest - payment;
    }
    return total;
}

static uint16_t square_root(uint32_t n) {
    uint32_t root = 0, bit;
    for (bit = 1UL << 30; bit; bit >>= 2) {
        uint32_t trial = root + bit;
        root >>= 1;
        if (n >= trial) {
            n -= trial;
            root += bit;
        }
    }
    return root;
}

int main(void) {
    uint32_t dates = 0, roots = 0, interest = 0;
    int i;
    start_random();
    for (i = 0; i < 60; i++) {
        struct date date;
        int32_t seconds = (int32_t)next_random() * 30011;
        to_date(seconds, &date);
        dates = dates * 3 + date.year + date.month * 31 + date.day + date.hour * 60 + date.minute;
        roots += square_root(seconds);
    }
    for (i = 3; i < 7; i++) interest += interest_paid(1000000 + next_random(), i, 25000);
    report("dates", dates);
    report("roots", roots);
    report("interest", interest);
    return 0;
}
