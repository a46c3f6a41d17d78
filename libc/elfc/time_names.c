// The link names that ElfC's <time.h> gives these functions; those that end in 2 are for -M.
#include <time.h>

#define DEFINE_NAMES(suffix)                                                                       \
    char* _asctime##suffix(const struct tm* date) { return asctime(date); }                        \
    char* _ctime##suffix(const time_t* when) { return ctime(when); }                               \
    char* _cstime##suffix(void) { return cstime(); }                                               \
    size_t _strftime##suffix(char* text, size_t size, const char* format, const struct tm* date) { \
        return strftime(text, size, format, date);                                                 \
    }

DEFINE_NAMES()
DEFINE_NAMES(2)
