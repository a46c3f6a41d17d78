// Files on CP/M, through its random-access record calls.
#include <string.h>

#include "cpm.h"
#include "file.h"
#include "text.h"

enum { DRIVE = 0, NAME = 1, TYPE = 9, NAME_END = 12, NEW_NAME = 16, RECORD = 33, FCB_SIZE = 36 };
enum { FAILED = 0xFF, READ_ONLY_BIT = 0x80 };
enum { UNWRITTEN_RECORD = 1, UNWRITTEN_EXTENT = 4 };

// Fills in a drive and a name. A name that does not fit is refused, since cutting it could name another file.
static bool parse_name(unsigned char* fcb, const char* path) {
    if (path[0] && path[1] == ':') {
        fcb[DRIVE] = __upper(*path) - 'A' + 1;
        if ((unsigned char)(fcb[DRIVE] - 1) >= 16) return false;
        path += 2;
    }
    memset(fcb + NAME, ' ', NAME_END - NAME);
    unsigned char at = NAME, end = TYPE;
    for (char c; (c = *path++) != 0;) {
        if (c == '.' && end == TYPE) {
            at = TYPE;
            end = NAME_END;
        } else if (at == end || c <= ' ' || c > '~' || strchr("<>.,;:=?*[]", c)) {
            return false;
        } else {
            fcb[at++] = __upper(c);
        }
    }
    return fcb[NAME] != ' ';
}

static unsigned char transfer(struct __file* file, unsigned char function) {
    unsigned char* fcb = file->system.fcb;
    unsigned long record = (unsigned long)file->base / __RECORD_SIZE;
    if (record >> 16) return FAILED;
    fcb[RECORD] = record;
    fcb[RECORD + 1] = record >> 8;
    fcb[RECORD + 2] = 0;
    __bdos(__BDOS_SET_BUFFER, file->buffer);
    return __bdos(function, fcb);
}

// CP/M 3 and MSX-DOS use the record buffer in directory calls, so it must not be left in a closed file's memory.
static unsigned char call_by_name(unsigned char function, unsigned char* fcb) {
    static unsigned char scratch[__RECORD_SIZE];
    __bdos(__BDOS_SET_BUFFER, scratch);
    return __bdos(function, fcb);
}

unsigned char __system_read(struct __file* file) {
    unsigned char result = transfer(file, __BDOS_READ_RECORD);
    if (result != UNWRITTEN_RECORD && result != UNWRITTEN_EXTENT) return result ? EIO : 0;
    memset(file->buffer, 0, __RECORD_SIZE);  // a hole that another program has left
    return 0;
}

// The directory counts records. Text ends at a Ctrl-Z in the last one, or where its padding of zeros starts.
static unsigned char measure(struct __file* file) {
    unsigned char* fcb = file->system.fcb;
    call_by_name(__BDOS_FILE_SIZE, fcb);
    file->size = ((unsigned long)fcb[RECORD + 2] << 16 | (unsigned)fcb[RECORD + 1] << 8 | fcb[RECORD]) * __RECORD_SIZE;
    if (!file->is_text || !file->size) return 0;
    file->base = file->size - __RECORD_SIZE;
    unsigned char error = __system_read(file), length = 0;
    for (unsigned char i = 0; i != __RECORD_SIZE && file->buffer[i] != __CONTROL_Z; i++) {
        if (file->buffer[i]) length = i + 1;
    }
    file->size = file->base + length;
    return error;
}

// Writing to or removing a read-only file makes the BDOS end the program, so this looks first.
static unsigned char open_existing(unsigned char* fcb, const char* path, bool will_change) {
    memset(fcb, 0, FCB_SIZE);
    if (!parse_name(fcb, path)) return EINVAL;
    if (call_by_name(__BDOS_OPEN, fcb) == FAILED) return ENOENT;
    return will_change && fcb[TYPE] & READ_ONLY_BIT ? EACCES : 0;
}

unsigned char __system_open(struct __file* file, const char* path, unsigned char flags) {
    unsigned char* fcb = file->system.fcb;
    if (flags & O_TRUNC && !__system_remove(path)) flags |= O_CREAT;
    unsigned char error = open_existing(fcb, path, !(flags & O_RDONLY));
    if (error == ENOENT && flags & O_CREAT) {
        memset(fcb + NAME_END, 0, FCB_SIZE - NAME_END);
        return call_by_name(__BDOS_CREATE, fcb) == FAILED ? EACCES : 0;
    }
    return error ? error : measure(file);
}

unsigned char __system_write(struct __file* file, unsigned char end) {
    unsigned char held = __bytes_in_window(file);
    if (end < held) end = held;
    memset(file->buffer + end, file->is_text ? __CONTROL_Z : 0, __RECORD_SIZE - end);
    return transfer(file, __BDOS_WRITE_RECORD) ? ENOSPC : 0;
}

unsigned char __system_close(struct __file* file) {
    return call_by_name(__BDOS_CLOSE, file->system.fcb) == FAILED ? EIO : 0;
}

// Leaves `fcb` with the name alone, as the directory calls want it.
static unsigned char name_to_change(unsigned char* fcb, const char* path) {
    unsigned char error = open_existing(fcb, path, true);
    memset(fcb + NAME_END, 0, FCB_SIZE - NAME_END);
    return error;
}

unsigned char __system_remove(const char* path) {
    unsigned char fcb[FCB_SIZE];
    unsigned char error = name_to_change(fcb, path);
    return error ? error : call_by_name(__BDOS_DELETE, fcb) == FAILED ? EACCES : 0;
}

unsigned char __system_rename(const char* path, const char* name) {
    unsigned char fcb[FCB_SIZE];
    unsigned char error = name_to_change(fcb, path);
    if (error) return error;
    if (!parse_name(fcb + NEW_NAME, name)) return EINVAL;
    return call_by_name(__BDOS_RENAME, fcb) == FAILED ? EACCES : 0;
}
