// Classes of ASCII characters. Each is a comparison or two, which inlines to less than a table would cost.
#include <ctype.h>

#include "text.h"

// An argument is a byte or EOF, whose low byte is in no class.
static inline bool within(unsigned char c, unsigned char first, unsigned char last) {
    return (unsigned char)(c - first) <= (unsigned char)(last - first);
}

static inline bool is_letter(unsigned char c) { return within(c | 32, 'a', 'z'); }

int isalpha(int c) { return is_letter(c); }
int isalnum(int c) { return is_letter(c) || __is_digit(c); }
int isascii(int c) { return (unsigned)c < 128; }
int isblank(int c) { return c == ' ' || c == '\t'; }
int iscntrl(int c) { return within(c, 0, 31) || c == 127; }
int isdigit(int c) { return __is_digit(c); }
int isgraph(int c) { return within(c, '!', '~'); }
int islower(int c) { return within(c, 'a', 'z'); }
int isprint(int c) { return within(c, ' ', '~'); }
int ispunct(int c) { return within(c, '!', '~') && !is_letter(c) && !__is_digit(c); }
int isspace(int c) { return __is_space(c); }
int isupper(int c) { return within(c, 'A', 'Z'); }
int isxdigit(int c) { return __is_digit(c) || within(c | 32, 'a', 'f'); }
int toascii(int c) { return c & 127; }
int tolower(int c) { return within(c, 'A', 'Z') ? c | 32 : c; }
int toupper(int c) { return within(c, 'a', 'z') ? c & ~32 : c; }
