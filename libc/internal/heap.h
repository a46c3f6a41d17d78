// The heap, which grows from the end of the program's data towards the stack.
#pragma once

#include <stddef.h>

#include "system.h"

struct __block {
    size_t size;           // with this member
    struct __block* next;  // in a free block, the next lower one; in a used one, the start of the data
};

extern struct __block* __free_blocks;
extern char* volatile __stack_limit;
extern char* __heap_end;
extern const size_t __heap_for_files;  // beyond CLIB_MALLOC_HEAP_SIZE

// If so, a block can only have come from a program's own malloc.
static inline _Bool __heap_is_empty(void) { return __heap_end == __bss_end; }

static inline struct __block* __block_of(void* data) { return (struct __block*)((size_t*)data - 1); }
static inline char* __block_end(struct __block* block) { return (char*)block + block->size; }

// The size of a block for `size` bytes of data. If that does not fit in a size_t, one that no heap can supply.
static inline size_t __block_size(size_t size) {
    size += sizeof(size_t);
    if (size >= sizeof(struct __block)) return size;
    return (unsigned char)size < sizeof(size_t) ? (size_t)-1 : sizeof(struct __block);
}

// Puts every freed block in `__free_blocks`, and for a while those that are freed next.
void __stop_waiting(void);

// A stack at the very top of memory starts at 0.
static inline char* __stack_now(void) { return (char*)__builtin_stack_pointer() - 1; }
// The same, unless the program is on another stack: then where the main one was last seen.
char* __main_stack(void);

// Moves the end of the heap up, unless that would take what the stack may need.
_Bool __grow_heap(size_t size);
