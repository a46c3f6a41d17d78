/* The library at work: formats lines, scans them, and keeps a sorted list on the heap. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "bench.h"

struct setting {
    struct setting *next;
    long value;
    char name[1];
};

static struct setting *settings;

static void define(const char *name, long value) {
    struct setting **link = &settings, *setting;
    while (*link && strcmp((*link)->name, name) < 0) link = &(*link)->next;
    if (*link && strcmp((*link)->name, name) == 0) {
        setting = *link;
        value += setting->value;
        *link = setting->next;
        free(setting);
    }
    setting = malloc(sizeof *setting + strlen(name));
    if (!setting) exit(1);
    memcpy(setting->name, name, strlen(name) + 1);
    setting->value = value;
    setting->next = *link;
    *link = setting;
}

static void read_line(char *line) {
    char *item, *p;
    for (item = strtok(line, ";"); item; item = strtok(NULL, ";")) {
        char *equals = strchr(item, '=');
        item += strspn(item, " \t");
        *equals = 0;
        for (p = item; *p; p++) *p = tolower(*p);
        define(item, strtol(equals + 1, NULL, 0));
    }
}

int main(void) {
    static const char *const names[4] = {"Baud", "PORT", "timeout", "Drive"};
    char line[64];
    const struct setting *setting;
    int i, count = 0;
    long total = 0;
    start_random();
    for (i = 0; i < 100; i++) {
        unsigned bits = next_random();
        snprintf(line, sizeof line, "  %s%u=%d; %s.%c=%#x", names[bits & 3], bits >> 13, (int)(bits & 1023) - 300,
                 names[bits >> 2 & 3], 'A' + (bits >> 4 & 3), bits);
        read_line(line);
    }
    for (setting = settings; setting; setting = setting->next) total += ++count * setting->value;
    printf("%d settings, first %s, total %ld\n", count, settings->name, total);
    return 0;
}
