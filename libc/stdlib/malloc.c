// malloc and free: first fit over a list of free blocks in order of address. Neighbours are merged.
// For speed, a freed block waits outside that list until a request of another size comes, or the heap's last block is
// freed. So reusing it is quick, and so is freeing a whole structure in any order.
// They are weak, so that a program with an allocator of its own gets the memory of strdup and fopen from there too.
#include <errno.h>
#include <stdlib.h>

#include "heap.h"
#include "system.h"

struct __block* __free_blocks;
char* __heap_end = __bss_end;
char* volatile __stack_limit = __stack_floor;  // recursive functions keep the stack above it

__attribute__((weak)) const size_t __heap_for_files = 0;

static struct __block* waiting;  // the last one freed comes first
static size_t waiting_bytes;
static char* lowest_waiting = (char*)-1;  // or an address below it

static void set_heap_end(char* end) {
    __heap_end = end;
    __stack_limit = end + (size_t)__stack_reserve;
}

__attribute__((weak)) char* __main_stack(void) { return __stack_now(); }

_Bool __grow_heap(size_t size) {
    if (__setting_has_own_start && !__stack_limit) return 0;  // see __allow_low_stack
    const size_t limit = (size_t)__stack_limit + size;
    if (limit < size || (size_t)__main_stack() < limit) return 0;
    const size_t most = __setting_CLIB_MALLOC_HEAP_SIZE;
    if (most != (size_t)-1 && size > most + __heap_for_files - (size_t)(__heap_end - __bss_end)) return 0;
    __stack_limit = (char*)limit;
    __heap_end += size;
    return 1;
}

__attribute__((weak)) void* malloc(size_t size) {
    size = __block_size(size);
    struct __block* block = waiting;
    if (__setting_quick_free && block) {
        if (block->size == size) {
            waiting = block->next;
            waiting_bytes -= size;
            return &block->next;
        }
        __merge_waiting_blocks();
    }
    struct __block** link = &__free_blocks;
    for (block = __free_blocks; block; link = &block->next, block = *link) {
        if (block->size < size) continue;
        size_t spare = block->size - size;
        if (spare < sizeof *block) {
            *link = block->next;
            return &block->next;
        }
        // Taking the end of the block leaves the list as it is.
        block->size = spare;
        block = (struct __block*)((char*)block + spare);
        block->size = size;
        return &block->next;
    }
    block = (struct __block*)__heap_end;
    if (!__grow_heap(size)) {
        errno = ENOMEM;
        return NULL;
    }
    block->size = size;
    return &block->next;
}

static void merge(struct __block* block) {
    struct __block **link = &__free_blocks, *next;
    while ((next = *link) && next < block) {
        if (__block_end(next) == (char*)block) {
            next->size += block->size;
            block = next;
            next = next->next;
            break;
        }
        link = &next->next;
    }
    char* end = __block_end(block);
    if (end == __heap_end) {
        set_heap_end((char*)block);
        *link = NULL;
        return;
    }
    if (end == (char*)next) {
        block->size += next->size;
        next = next->next;
    }
    block->next = next;
    *link = block;
}

void __merge_waiting_blocks(void) {
    for (struct __block* block; (block = waiting) != NULL; merge(block)) waiting = block->next;
    waiting_bytes = 0;
    lowest_waiting = (char*)-1;
}

// The waiting blocks often make up the whole end of the heap, and then need not be merged one by one.
__attribute__((noinline)) static void give_back_end(void) {
    if (lowest_waiting + waiting_bytes == __heap_end) {
        struct __block* whole = (struct __block*)lowest_waiting;
        waiting = NULL;
        if (__free_blocks) {
            whole->size = waiting_bytes;
            whole->next = NULL;
            waiting = whole;
        } else {
            set_heap_end((char*)whole);
        }
    }
    __merge_waiting_blocks();
}

__attribute__((weak)) void free(void* data) {
    if (!data) return;
    struct __block* block = __block_of(data);
    if (!__setting_quick_free) {
        if (!__heap_is_empty()) merge(block);
        return;
    }
    if ((char*)block < lowest_waiting) {
        if (lowest_waiting == (char*)-1) {
            if (__heap_is_empty()) return;
            if (__block_end(block) == __heap_end && !__free_blocks) {
                set_heap_end((char*)block);
                return;
            }
        }
        lowest_waiting = (char*)block;
    }
    block->next = waiting;
    waiting = block;
    const size_t size = block->size;
    waiting_bytes += size;
    if ((char*)block + size == __heap_end) give_back_end();
}
