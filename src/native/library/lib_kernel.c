// Calls of the Elf/OS kernel.
enum {
    O_WRMBOOT = 0x303, O_OPEN = 0x306, O_READ = 0x309, O_WRITE = 0x30C, O_SEEK = 0x30F, O_CLOSE = 0x312,
    O_DELETE = 0x318, O_TYPE = 0x330, O_READKEY = 0x336
};

// Gives RC, or -1 if the call sets DF.
#define KERNEL(entry, rd, rf, rc, r7, d) __primitive(OP_KERNEL, entry, rd, rf, rc, r7, d)

int __elfos_open(struct __kernel_file* file, char* path, int flags) {
    return KERNEL(O_OPEN, file, path, 0, flags, 0) == -1;
}
int __elfos_close(struct __kernel_file *file) { return KERNEL(O_CLOSE, file, 0, 0, 0, 0) == -1; }
int __elfos_read(struct __kernel_file *file, void *to, unsigned count) { return KERNEL(O_READ, file, to, count, 0, 0); }
int __elfos_write(struct __kernel_file* file, void* from, unsigned count) {
    return KERNEL(O_WRITE, file, from, count, 0, 0);
}
int __elfos_seek(struct __kernel_file* file, unsigned position) {
    return KERNEL(O_SEEK, file, 0, 0, position, 0) == -1;
}
int __elfos_delete(char *path) { return KERNEL(O_DELETE, 0, path, 0, 0, 0) == -1; }
int remove(char *path) { return -__elfos_delete(path); }

int putchar(int c) {
    if (c == '\n') KERNEL(O_TYPE, 0, 0, 0, 0, '\r');
    KERNEL(O_TYPE, 0, 0, 0, 0, c);
    return c & 255;
}
