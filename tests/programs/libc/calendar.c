/* timegm normalises dates, gmtime undoes it, and strftime writes them. */
#include <stdio.h>
#include <time.h>

#include "seeded.h"

int main(void) {
    char text[100];
    for (int i = 0; i < 12; i++) {
        struct tm date = {0};
        date.tm_year = 40 + random_below(120);
        date.tm_mon = (int)random_below(40) - 14;
        date.tm_mday = (int)random_below(400) - 100;
        date.tm_hour = (int)random_below(100) - 50;
        date.tm_min = (int)random_below(3000) - 1500;
        date.tm_sec = (int)random_below(30000) - 15000;
        time_t when = timegm(&date);
        strftime(text, sizeof text, "%c|%A %B|%F %j %U %W %w %u|%I %x %X %C %%", gmtime(&when));
        printf("%s|%s", text, asctime(&date));
    }
    struct tm leap = {0, 0, 0, 29, 1, 100}, later = {0, 0, 0, 1, 2, 100};
    printf("%.0f\n", difftime(timegm(&later), timegm(&leap)));
    printf("%d %d\n", (int)strftime(text, 4, "%Y", &leap), (int)strftime(text, 5, "%Y", &leap));
    return 0;
}
