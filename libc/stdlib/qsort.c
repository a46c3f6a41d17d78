// Quicksort without recursion.
#include <stdlib.h>

static void swap(char* a, char* b, size_t size) {
    do {
        char c = *a;
        *a++ = *b;
        *b++ = c;
    } while (--size);
}

void qsort(void* array, size_t count, size_t size, int (*compare)(const void*, const void*)) {
    // The smaller part is sorted first, so that each range that waits here at least halves the work in hand.
    struct Range {
        char *first, *last;
        size_t count;
    } waiting[15], *top = waiting;
    if (count < 2 || !size) return;
    char *first = array, *last = first + (count - 1) * size;
    for (;;) {
        // A pivot off the centre suits sorted input nearly as well, and input that rises and falls far better.
        char* pivot = first + ((count >> 1) - (count >> 3)) * size;
        char *low = first, *high = last;
        size_t below = 0;
        // The pivot stays in the array, between low and high, and is followed when it is swapped.
        for (;;) {
            for (; low != pivot && compare(low, pivot) < 0; low += size) below++;
            while (high != pivot && compare(pivot, high) < 0) high -= size;
            if (low == high) break;
            swap(low, high, size);
            if (high == pivot) {
                pivot = low;
                high -= size;
            } else {
                if (low == pivot) {
                    pivot = high;
                } else {
                    high -= size;
                }
                low += size;
                below++;
            }
        }
        count -= below + 1;
        if (below < count) {
            top->first = pivot + size;
            top->last = last;
            top->count = count;
            last = pivot - size;
            count = below;
        } else {
            top->first = first;
            top->last = pivot - size;
            top->count = below;
            first = pivot + size;
        }
        top++;
        while (count < 2) {
            if (top == waiting) return;
            top--;
            first = top->first;
            last = top->last;
            count = top->count;
        }
    }
}
