// Multibyte characters, which in the "C" locale are single bytes.
#include <errno.h>
#include <stdlib.h>

int mbtowc(wchar_t* wide, const char* text, size_t size) {
    if (!text) return 0;
    if (!size) return -1;
    if (wide) *wide = *text;
    return *text != 0;
}

int mblen(const char* text, size_t size) { return mbtowc(NULL, text, size); }

int wctomb(char* text, wchar_t wide) {
    if (!text) return 0;
    if (wide > 255) {
        errno = EILSEQ;
        return -1;
    }
    *text = wide;
    return 1;
}

size_t mbstowcs(wchar_t* wide, const char* text, size_t most) {
    size_t count = 0;
    for (; !wide || count != most; count++) {
        if (!mbtowc(wide ? wide + count : NULL, text + count, 1)) break;
    }
    return count;
}

size_t wcstombs(char* text, const wchar_t* wide, size_t most) {
    size_t count = 0;
    for (char unused; !text || count != most; count++) {
        if (wctomb(text ? text + count : &unused, wide[count]) < 0) return -1;
        if (!wide[count]) break;
    }
    return count;
}
