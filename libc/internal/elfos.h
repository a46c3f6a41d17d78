// The Elf/OS kernel calls that runtime/ wraps. A result called `failed` is DF, as 0 or 1.
#pragma once

extern char* __command_line;  // RA at entry: what follows the program's name

// The kernel's record of an open file. Its numbers are big-endian.
struct __kernel_file {
    unsigned char bytes[22];
};

// O_OPEN; failed.
unsigned char __elfos_open(struct __kernel_file* file, const char* path, unsigned char flags);
// O_CLOSE; failed.
unsigned char __elfos_close(struct __kernel_file* file);
// O_READ; the number of bytes read, or -1 if it failed.
int __elfos_read(struct __kernel_file* file, void* buffer, unsigned count);
// O_WRITE; the number of bytes written, or -1 if it failed.
int __elfos_write(struct __kernel_file* file, const void* buffer, unsigned count);
// O_SEEK from the start of the file; failed.
unsigned char __elfos_seek(struct __kernel_file* file, unsigned long position);
// O_DELETE; failed.
unsigned char __elfos_delete(const char* path);
// O_RENAME to a name without a directory; failed.
unsigned char __elfos_rename(const char* path, const char* name);
// O_GETDEV; the low byte of the device mask.
unsigned char __elfos_devices(void);
// O_GETTOD into six bytes; failed.
unsigned char __elfos_get_time(unsigned char* clock);
