// The form in which src/prelink stores libc, the runtime and the interpreter for the native linker.
//
// A library is machine code in units, of a function or a variable each, and a program gets only those that it reaches.
// Streams are much smaller while no file can be open, so there are two libraries, and a program takes the first that
// has all its names. Words are little-endian. A file holds, in this order:
//
//     the header: HEADER_WORDS words
//     the names, in order of strcmp: three words each, which are the offset of its text, its unit and the offset there
//     their texts, each with a zero byte; the offsets count from the first name's words
//     the units: UNIT_WORDS words each, and then one more unit, where the last one's needs end
//     the needs: for each unit, the numbers of those that it refers to
//     the contents of the units
//
// Contents are steps, which a zero byte ends. A step's first byte has a count of bytes, which follow, and may have the
// form of a reference, which follows them: the place of its unit among the needs, and one or two bytes of offset.
#ifndef LIBRARY_FORMAT_H
#define LIBRARY_FORMAT_H

#define CONSOLE_LIBRARY "console.bin"
#define FILE_LIBRARY "files.bin"

enum { LIBRARY_SIGNATURE = 0x1802 };
enum { H_SIGNATURE, H_NAME_COUNT, H_NAME_BYTES, H_UNIT_COUNT, H_NEED_COUNT, H_LONGEST_CONTENTS, HEADER_WORDS };

// U_POSITION is half that of its contents in the file. U_NEEDS is the index of its first need, and has its flags too.
// U_ADDRESS is 0, for the linker to fill in.
enum { U_POSITION, U_SIZE, U_NEEDS, U_ADDRESS, UNIT_WORDS };
enum {
    NEED_MASK = 0x1FFF,
    PLACE_MASK = 0x6000,
    PLACE_ANYWHERE = 0,
    PLACE_IN_PAGE = 0x2000,
    PLACE_AT_PAGE = 0x4000,
    PLACE_AT_TABLE = 0x6000,
    TABLE_ADDRESS = 0x20FF  // where ElfC's dispatch table must start
};
#define UNIT_IS_ZEROED 0x8000u

// The first units have no contents, and stand for numbers that only the linker knows. The next is the start-up code.
enum {
    MAIN_UNIT,
    ZEROED_START_UNIT,
    ZEROED_END_UNIT,
    STACK_CEILING_UNIT,  // the highest page in which the expression stack may start
    RETURN_PAGES_UNIT,   // the most pages that return addresses get
    USES_ELFIO_UNIT,
    ENTRY_UNIT
};

enum {
    STEP_COUNT_MASK = 0x3F,
    STEP_WORD = 0x40,  // big-endian
    STEP_LOW = 0x80,
    STEP_HIGH = 0xC0,
    STEP_HAS_WIDE_OFFSET = 0x80  // in the byte that gives the unit
};

#endif
