// Resizing a block of the heap, in place where that can be done.
#include <stdlib.h>

#include "heap.h"

// Takes in what lies after the block, if that is free and brings it to `size`.
static void extend(struct __block* block, size_t size) {
    char* end = __block_end(block);
    size_t lacking = size - block->size;
    if (end == __heap_end) {
        if (__grow_heap(lacking)) block->size = size;
        return;
    }
    if (__setting_quick_free) __stop_waiting();
    struct __block **link = &__free_blocks, *next;
    while ((char*)(next = *link) > end) link = &next->next;
    if ((char*)next != end || next->size < lacking) return;
    struct __block* const below = next->next;
    const size_t spare = next->size - lacking;
    if (__setting_quick_free && spare >= sizeof *block) {  // what stays free keeps its place in the list
        block->size = size;
        *link = next = (struct __block*)(end + lacking);
        next->size = spare;
        next->next = below;
        return;
    }
    block->size += next->size;
    *link = below;
}

static void* move(void* data, size_t size, size_t kept) {
    void* moved = malloc(size);
    if (moved) {
        __builtin_memcpy(moved, data, kept);
        free(data);
    }
    return moved;
}

__attribute__((weak)) void* realloc(void* data, size_t size) {
    if (!data) return malloc(size);
    // The size of another allocator's block is not known, and reading beyond it does no harm.
    if (__heap_is_empty()) return move(data, size, size);
    struct __block* block = __block_of(data);
    size_t needed = __block_size(size);
    if (block->size < needed) extend(block, needed);
    if (block->size < needed) return move(data, size, block->size - sizeof(size_t));
    size_t spare = block->size - needed;
    if (spare >= sizeof *block) {
        block->size = needed;
        struct __block* rest = (struct __block*)__block_end(block);
        rest->size = spare;
        free(&rest->next);
    }
    return data;
}
