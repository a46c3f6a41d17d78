// What ElfC's headers do with macros, or its libraries under another name. A separate object for Elf/OS gets a private
// copy of those that it uses, so that it imports only names that ElfC has.
#include <stdio.h>
#include <time.h>

#ifdef WANTS_putchar
int putchar(int c) { return fputc(c, stdout); }
#endif

#ifdef WANTS_getchar
int getchar(void) { return fgetc(stdin); }
#endif

#ifdef WANTS_putc
int putc(int c, FILE* stream) { return fputc(c, stream); }
#endif

#ifdef WANTS_getc
int getc(FILE* stream) { return fgetc(stream); }
#endif

#ifdef WANTS___ftell_long
long __ftell_long(FILE* stream) {
    fpos_t position;
    return fgetpos(stream, &position) ? -1 : position;
}
#endif

#ifdef WANTS___lseek_words
int __lseek_words(int fd, int high, unsigned low, int whence) {
    return lseek32(fd, (unsigned long)high << 16 | low, whence) < 0 ? -1 : 0;
}
#endif

#ifdef WANTS___assert_failed
void __assert_failed(const char* condition, const char* file, unsigned line, const char* function) {
    fprintf(stderr, "Assertion '%s' failed in file %s, line %u, function %s\n", condition, file, line, function);
    abort();
}
#endif

#ifdef WANTS_asctime
char* _asctime(const struct tm*);
char* asctime(const struct tm* date) { return _asctime(date); }
#endif

#ifdef WANTS_ctime
char* _ctime(const time_t*);
char* ctime(const time_t* when) { return _ctime(when); }
#endif

#ifdef WANTS_strftime
size_t _strftime(char*, size_t, const char*, const struct tm*);
size_t strftime(char* text, size_t size, const char* format, const struct tm* date) {
    return _strftime(text, size, format, date);
}
#endif

#ifdef WANTS_cstime
char* _cstime(void);
char* cstime() { return _cstime(); }
#endif
