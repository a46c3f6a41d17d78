// malloc and free: first fit over a list of free blocks, in which neighbours are merged. The highest address comes
// first, since most blocks are short-lived and lie near the heap's end, and a search by address needs no test for null.
// For speed, a freed block waits outside that list until a request of another size comes, or the heap's last block is
// freed. So reusing it is quick, and so is freeing a whole structure in any order.
// They are weak, so that a program with an allocator of its own gets the memory of strdup and fopen from there too.
#include <errno.h>
#include <limits.h>
#include <stdlib.h>

#include "heap.h"
#include "system.h"

struct __block* __free_blocks;
char* __heap_end = __bss_end;
char* volatile __stack_limit = __stack_floor;  // recursive functions keep the stack above it

__attribute__((weak)) const size_t __heap_for_files = 0;

// The data of the waiting blocks, each of which starts with the address of the next. The last one freed comes first.
static void** waiting;
static size_t waiting_bytes;
#define NONE_FREED ((char*)-1)
static char* lowest_waiting = NONE_FREED;  // or an address below it

// Where sizes are mixed, waiting is a detour. So after a request of another size, the next blocks are merged at once.
// Until this count has run out no block waits.
static unsigned char merges_at_once;

static void set_heap_end(char* end) {
    __heap_end = end;
    __stack_limit = end + (size_t)__stack_reserve;
}

__attribute__((weak)) char* __main_stack(void) { return __stack_now(); }

_Bool __grow_heap(size_t size) {
    if (__setting_has_own_start && !__stack_limit) return 0;  // see __allow_low_stack
    const size_t old = (size_t)__stack_limit, limit = old + size;
    // Unless the size is nearly 64 KB, the high bytes show whether the sum wrapped.
    if (__setting_quick_free ? limit >> 8 < old >> 8 || size >> 8 == 0xFF : limit < size) return 0;
    if ((size_t)__main_stack() < limit) return 0;
    const size_t most = __setting_CLIB_MALLOC_HEAP_SIZE;
    if (most != (size_t)-1 && size > most + __heap_for_files - (size_t)(__heap_end - __bss_end)) return 0;
    __stack_limit = (char*)limit;
    __heap_end += size;
    return 1;
}

__attribute__((weak)) void* malloc(size_t size) {
    size = __block_size(size);
    void** const last_freed = waiting;
    if (__setting_quick_free && last_freed) {
        if (__block_of(last_freed)->size == size) {
            waiting = *last_freed;
            waiting_bytes -= size;
            return last_freed;
        }
        __stop_waiting();
    }
    struct __block** link = &__free_blocks;
    for (struct __block* block = __free_blocks; block; link = &block->next, block = *link) {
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
    struct __block* block = (struct __block*)__heap_end;
    if (!__grow_heap(size)) {
        errno = ENOMEM;
        return NULL;
    }
    block->size = size;
    return &block->next;
}

static void merge(struct __block* block) {
    char* end = __block_end(block);
    struct __block **link = &__free_blocks, *next;
    while ((char*)(next = *link) > end) link = &next->next;
    if ((char*)next == end) {
        end = __block_end(next);
        next = next->next;
    }
    if (next && __block_end(next) == (char*)block) {
        block = next;
        next = next->next;
    }
    if (end == __heap_end) {
        *link = next;
        set_heap_end((char*)block);
    } else {
        *link = block;
        block->size = end - (char*)block;
        block->next = next;
    }
}

static void merge_waiting_blocks(void) {
    for (void** data; (data = waiting) != NULL; merge(__block_of(data))) waiting = *data;
    waiting_bytes = 0;
    lowest_waiting = NONE_FREED;
}

void __stop_waiting(void) {
    if (!waiting) return;
    merge_waiting_blocks();
    merges_at_once = UCHAR_MAX;
}

// The waiting blocks often make up the whole end of the heap, and then need not be merged one by one.
__attribute__((noinline)) static void give_back_end(void) {
    struct __block* whole = __block_of(lowest_waiting);
    if ((char*)whole + waiting_bytes == __heap_end) {
        whole->size = waiting_bytes;
        whole->next = NULL;
        waiting = (void**)&whole->next;
    }
    merge_waiting_blocks();
}

__attribute__((weak)) void free(void* data) {
    if (!data) return;
    struct __block* block = __block_of(data);
    if (!__setting_quick_free) {
        if (!__heap_is_empty()) merge(block);
        return;
    }
    if ((char*)data < lowest_waiting) {
        if (merges_at_once) {
            merges_at_once--;
            merge(block);
            return;
        }
        if (lowest_waiting == NONE_FREED) {
            if (__heap_is_empty()) return;
            if (__block_end(block) == __heap_end && !__free_blocks) {
                set_heap_end((char*)block);
                return;
            }
        }
        lowest_waiting = data;
    }
    void** next = waiting;
    waiting = data;
    *(void**)data = next;
    const size_t size = block->size;
    waiting_bytes += size;
    if ((char*)block + size == __heap_end) give_back_end();
}
