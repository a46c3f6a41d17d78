// The heap: blocks in a row from the end of the program. Each starts with its size, which is odd while it is free.
char *__heap_start, *__heap_end;

// The stack may come down to the second page above the heap, which leaves room for arguments and the kernel.
void __set_heap_end(char *end) {
    __heap_end = end;
    *(char *)AT_STACK_LIMIT = ((unsigned)end >> 8) + 2;
}

void *malloc(size_t size) {
    char *at;
    unsigned *block, room;
    if (size > 0xE000) return NULL;
    size = (size + 3) & ~1;
    for (at = __heap_start; at < __heap_end; at += *block & ~1) {
        block = (unsigned *)at;
        if (!(*block & 1)) continue;
        room = *block - 1;
        while (at + room < __heap_end && at[room] & 1) room += *(unsigned *)(at + room) - 1;
        *block = room + 1;
        if (room >= size) {
            if (room > size) *(unsigned *)(at + size) = room - size + 1;
            *block = size;
            return block + 1;
        }
        if (at + room == __heap_end) break;
    }
    room = (char *)&at - at;
    if (room < 1024 || size > room - 1024) return NULL;
    __set_heap_end(at + size);
    *(unsigned *)at = size;
    return at + 2;
}

void free(void *memory) {
    if (memory) ((unsigned *)memory)[-1] |= 1;
}

void *calloc(size_t count, size_t size) {
    void *memory = size && count > 0xFFFF / size ? NULL : malloc(count * size);
    return memory ? memset(memory, 0, count * size) : NULL;
}

void *realloc(void *old, size_t size) {
    unsigned had = old ? ((unsigned *)old)[-1] - 2 : 0;
    void *memory;
    if (old && size <= had) return old;
    if ((memory = malloc(size)) != NULL) {
        memcpy(memory, old, had);
        free(old);
    }
    return memory;
}
