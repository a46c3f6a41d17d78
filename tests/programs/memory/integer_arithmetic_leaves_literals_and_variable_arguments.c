/* A sum of addresses that is done on integers may lead into another object, wherever the addresses came from. */
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>

struct holder {
    char *pointer;
};

static char first[4] = "abc", second[4] = "def";
static char gap[700];
static char far[4] = "xyz";
static volatile uintptr_t target;

__attribute__((noinline)) static uintptr_t distanceFromPointer(int unused, ...) {
    va_list list;
    va_start(list, unused);
    uintptr_t distance = target - (uintptr_t)va_arg(list, char *);
    va_end(list);
    return distance;
}

__attribute__((noinline)) static char reachFromPointer(int unused, ...) {
    va_list list;
    va_start(list, unused);
    uintptr_t start = (uintptr_t)va_arg(list, char *);
    va_end(list);
    return *(char *)(start + distanceFromPointer(0, first));
}

static char reachFromStruct(int unused, ...) {
    va_list list;
    va_start(list, unused);
    uintptr_t start = (uintptr_t)va_arg(list, struct holder).pointer;
    va_end(list);
    volatile uintptr_t distance = target - start;
    return *(char *)(start + distance);
}

int main(void) {
    gap[target & 511] = 1;
    target = (uintptr_t)far;

    const char *text = "literal";
    volatile uintptr_t distance = target - (uintptr_t)text;
    putchar(*(char *)((uintptr_t)text + distance));

    target += 1;
    putchar(reachFromPointer(0, first));
    target += 1;
    struct holder holder = {second};
    putchar(reachFromStruct(0, holder));
    putchar('\n');
    return gap[target & 511] > 1;
}
