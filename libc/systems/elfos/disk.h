// What the parts of the file layer for Elf/OS and Mini/DOS share.
#pragma once

#include "file.h"

#define __KERNEL_VERSION ((const unsigned char*)0x0400)

// An emulator that serves the calls from a host's files lacks some entries of the kernel.
static inline bool __kernel_has(unsigned entry) {
    enum { LBR = 0xC0 };
    return *(const unsigned char*)entry == LBR;
}

// Whether the kernel is one of version 4 on a disk, whose descriptors and allocation table the library can work with.
bool __knows_disk(void);

static inline bool __is_minidos(void) { return __KERNEL_VERSION[1] >= 2; }  // on a known disk
static inline unsigned char __longest_name(void) { return __knows_disk() && __is_minidos() ? 19 : 18; }

static inline bool __is_name_character(unsigned char c) {
    return (unsigned char)((c | 0x20) - 'a') < 26 || (unsigned char)(c - '0') < 10 || c == '_' || c == '-' || c == '.';
}

unsigned char __check_path(const char* path);  // 0, or why no file can have it

// An entry of a directory. Its numbers are big-endian.
#pragma pack(push, 1)
struct __kernel_entry {
    unsigned char unused[2], first_unit[2];  // which is 0 in a free entry
    unsigned char size_in_last_unit[2], flags, date[2], time[2], more_flags;
    char name[20];
};
#pragma pack(pop)

enum { __ENTRY_DIRECTORY = 1, __ENTRY_EXECUTABLE = 2, __ENTRY_PROTECTED = 4, __ENTRY_HIDDEN = 8, __ENTRY_ARCHIVE = 16 };

static inline bool __is_in_use(const struct __kernel_entry* entry) {
    return entry->first_unit[0] | entry->first_unit[1];
}

static inline unsigned char __drive_of(const struct __kernel_file* kernel) { return kernel->bytes[__KERNEL_SECTOR]; }

static inline unsigned __size_in_last_unit(const struct __kernel_file* kernel) {
    return __word_at(kernel->bytes + __KERNEL_SIZE_IN_LAST_UNIT);
}

unsigned long __big_endian(const unsigned char* four_bytes);

static inline long __kernel_position(const struct __file* file) {
    return __big_endian(file->system.kernel.bytes + __KERNEL_POSITION);
}

// From position 0 to the start of that unit, or of the last if there are fewer.
unsigned char __seek_unit(struct __kernel_file* kernel, unsigned unit);

// These need a known disk.
unsigned char __survey_disk(struct __system_file* system, unsigned char drive);  // uses the sector buffer
// Whether a file or directory can safely be made in it, which is the kernel's own record, just opened.
bool __make_room(struct __disk* disk, struct __kernel_file* directory);
bool __has_free_units(struct __disk* disk, unsigned char count);
unsigned __units_after(unsigned char drive, unsigned unit);
unsigned __later_units(const struct __kernel_file* kernel);  // after the one that its position is in
void __cut_second_unit(struct __kernel_file* kernel);  // if there is one, of a file at position 0 with at most two
