// The allocation table of an Elf/OS disk, for what the kernels get wrong about it.
#include "disk.h"

enum { FREE = 0, LAST = 0xFEFE };

bool __knows_disk(void) {
    enum { O_RDLUMP = 0x032A, O_WRTLUMP = 0x032D, D_IDEREAD = 0x0447 };
    return __KERNEL_VERSION[0] == 4 && __kernel_has(O_RDLUMP) && __kernel_has(O_WRTLUMP) && __kernel_has(D_IDEREAD);
}

// If a directory is missing, the kernels go on in the last one that they found.
unsigned char __check_path(const char* path) {
    enum { O_OPENDIR = 0x0315 };
    if (!*path) return ENOENT;
    const unsigned char longest = __longest_name();
    unsigned char length = 0;
    bool has_directory = false;
    for (const char* c = path; *c; c++) {
        if (*c == '/') {
            has_directory = true;
            length = 0;
        } else if (!__is_name_character(*c) || ++length > longest) {
            return EINVAL;
        }
    }
    if (!length) return EINVAL;
    return has_directory && __kernel_has(O_OPENDIR) && !__elfos_open_directory(path) ? ENOENT : 0;
}

unsigned long __big_endian(const unsigned char* byte) {
    return (unsigned long)(byte[0] << 8 | byte[1]) << 16 | (unsigned)(byte[2] << 8 | byte[3]);
}

unsigned char __survey_disk(struct __system_file* system, unsigned char drive) {
    enum { UNIT_COUNT = 0x10B };  // in sector 0
    if (__elfos_read_sector(system->sector, (unsigned long)drive << 24)) return EIO;
    system->disk.drive = drive;
    system->disk.units = __word_at(system->sector + UNIT_COUNT);
    return 0;
}

// No kernel notices that the disk is full: each goes on to use a unit that is taken or does not exist. They take the
// lowest free unit, so a search down from the top ends at once until the disk is nearly full.
bool __has_free_units(struct __disk* disk, unsigned char count) {
    unsigned unit = disk->likely_free, left = disk->units;
    do {
        if (!unit) unit = disk->units;
        if (__elfos_read_link(disk->drive, --unit) == FREE && !--count) {
            disk->likely_free = unit + 1;
            return true;
        }
    } while (--left);
    return false;
}

// When a new entry fills the directory's last unit, most kernels give one free unit to both the file and the directory.
// So the directory is lengthened first, by a free entry. Elf/OS reads only one unit of the root, and then finds it
// empty.
bool __make_room(struct __disk* disk, struct __kernel_file* directory) {
    struct __kernel_entry entry;
    if (!__has_free_units(disk, 2)) return false;
    if (__size_in_last_unit(directory) != __UNIT_SIZE - sizeof entry) return true;
    while (__elfos_read(directory, &entry, sizeof entry) == sizeof entry) {
        if (!__is_in_use(&entry)) return true;
    }
    if (!__is_minidos() && !__big_endian(directory->bytes + __KERNEL_ENTRY)) return false;
    __builtin_memset(&entry, 0, sizeof entry);
    return __elfos_write(directory, &entry, sizeof entry) == sizeof entry && !__elfos_close(directory);
}

static unsigned current_unit(const struct __kernel_file* kernel) {
    return __big_endian(kernel->bytes + __KERNEL_SECTOR) / (__UNIT_SIZE / __SECTOR_SIZE);
}

// The count also ends a chain that a damaged disk has made endless.
unsigned __units_after(unsigned char drive, unsigned unit) {
    unsigned count = 0;
    while ((unit = __elfos_read_link(drive, unit)) != LAST && unit != FREE && ++count) {
    }
    return count;
}

unsigned __later_units(const struct __kernel_file* kernel) {
    return __units_after(__drive_of(kernel), current_unit(kernel));
}

unsigned char __seek_unit(struct __kernel_file* kernel, unsigned unit) {
    for (unsigned long start = 0; unit-- && !(kernel->bytes[__KERNEL_FLAGS] & __KERNEL_IN_LAST_UNIT);) {
        if (__elfos_seek(kernel, start += __UNIT_SIZE)) return EIO;
    }
    return 0;
}

void __cut_second_unit(struct __kernel_file* kernel) {
    const unsigned char drive = __drive_of(kernel);
    const unsigned first = current_unit(kernel), second = __elfos_read_link(drive, first);
    if (second == LAST) return;
    __elfos_write_link(drive, first, LAST);
    __elfos_write_link(drive, second, FREE);
    kernel->bytes[__KERNEL_FLAGS] |= __KERNEL_IN_LAST_UNIT;
}
