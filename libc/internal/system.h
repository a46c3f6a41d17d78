// What runtime/ and the linker give the library on every system.
#pragma once

#if defined(__ELFOS__) || defined(__ELFDOS__) || defined(__CPM__)
#define __HAS_SYSTEM 1  // there are files, a command line, and a console that echoes
#else
#define __HAS_SYSTEM 0
#endif

#if defined(__ELFOS__) || defined(__ELFDOS__)
#define __HAS_DIRECTORIES 1  // a tree of them; CP/M has only a list of files for each drive
#else
#define __HAS_DIRECTORIES 0
#endif

void __console_out(unsigned char c);  // sends one byte as it is
unsigned char __console_in(void);     // waits for one key; only an operating system echoes it
__attribute__((noreturn)) void __exit(unsigned char status);

// For conio/ and time/delay.c, on the systems that have them.
unsigned char __console_key(void);  // waits for one key, and never echoes it
unsigned char __console_has_key(void);
unsigned __clock_khz(void);

void __flush_files(void);   // puts all that the program has written on the disk; weak until it opens a file
void __reopen_files(void);  // after another program has run, which may have changed them; weak too

// The compiler defines these from the program's settings.
extern const unsigned __setting_CLIB_EXIT_STACK_SIZE, __setting_CLIB_MALLOC_HEAP_SIZE;
extern const unsigned __setting_has_putchar, __setting_has_getchar;  // the program or its board defines that function
extern const unsigned __setting_CONSOLE_COLUMNS, __setting_CONSOLE_ROWS, __setting_MSX_CONSOLE;
extern const unsigned __setting_for_speed;      // the program is not built for size
extern const unsigned __setting_quick_free;     // the program calls free, and is not built for size
extern const unsigned __setting_cycles_per_ms;  // where no kernel knows the clock rate
extern const unsigned __setting_has_own_start;
extern void (*__exit_handlers[])(void);

extern char __bss_end[];
extern char __stack_reserve[];  // its address is the number of bytes
extern char __stack_floor[];

// Shows a byte to whoever is typing.
#ifdef __ELFDOS__
void __console_echo(unsigned char c);
#else
#define __console_echo __console_out
#endif

// Sends one character of text.
static inline void __console_put(unsigned char c) {
    if (c == '\n') __console_out('\r');
    __console_out(c);
}
