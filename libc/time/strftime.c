// A date as formatted text.
#include "calendar.h"

static const char* expansion_of(char conversion) {
    switch (conversion) {
    case 'c': return "%a %b %e %H:%M:%S %Y";
    case 'D':
    case 'x': return "%m/%d/%y";
    case 'F': return "%Y-%m-%d";
    case 'r': return "%I:%M:%S %P";
    case 'R': return "%H:%M";
    case 'T':
    case 'X': return "%H:%M:%S";
    }
    return NULL;
}

static const char* abbreviate(char* text, const char* name) {
    __builtin_memcpy(text, name, 3);
    text[3] = 0;
    return text;
}

static const char* zone_offset(char* text) {
    const int minutes = _tz_offset / 60, magnitude = minutes < 0 ? -minutes : minutes;
    *text = minutes < 0 ? '-' : '+';
    __two_digits(__two_digits(text + 1, magnitude / 60, '0'), magnitude % 60, '0');
    return text;
}

// The text of one conversion, which is either constant or in `text`.
static const char* convert(char* text, char conversion, const struct tm* date) {
    const unsigned year = date->tm_year + 1900u, weekday = date->tm_wday;
    char *out = text, filler = '0';
    int number;
    switch (conversion) {
    case 'a': return abbreviate(text, __weekday_name(weekday));
    case 'A': return __weekday_name(weekday);
    case 'b':
    case 'h': return abbreviate(text, __month_name(date->tm_mon));
    case 'B': return __month_name(date->tm_mon);
    case 'p': return date->tm_hour < 12 ? "am" : "pm";
    case 'P': return date->tm_hour < 12 ? "AM" : "PM";
    case 'z': return zone_offset(text);
    case 'Z': return _tz_name ? _tz_name : "?";
    case 'n': return "\n";
    case 't': return "\t";
    case 'u': __signed_text(text, weekday ? weekday : 7); return text;
    case 'w': __signed_text(text, weekday); return text;
    case 'C': number = year / 100; break;
    case 'e': filler = ' ';  // fall through
    case 'd': number = date->tm_mday; break;
    case 'H': number = date->tm_hour; break;
    case 'I': number = (date->tm_hour + 11u) % 12 + 1; break;
    case 'j':
        number = date->tm_yday + 1;
        if (number < 100) *out++ = '0';
        break;
    case 'm': number = date->tm_mon + 1; break;
    case 'M': number = date->tm_min; break;
    case 'S': number = date->tm_sec; break;
    case 'U': number = (date->tm_yday + 7 - weekday) / 7; break;
    case 'W': number = (date->tm_yday + (weekday ? 8 - weekday : 1)) / 7; break;
    case 'y': number = year % 100; break;
    case 'Y': number = year; break;
    default:
        text[0] = conversion;
        text[1] = 0;
        return text;
    }
    __two_digits(out, number, filler);
    return text;
}

size_t strftime(char* text, size_t size, const char* format, const struct tm* date) {
    if (!size) return 0;
    if (!format) format = "%c";
    char *out = text, *const last = text + (size - 1);
    const char* resume = NULL;  // the rest of the format, while an expansion is being read
    for (;;) {
        char c = *format++, buffer[10];
        if (!c) {
            if (!resume) break;
            format = resume;
            resume = NULL;
            continue;
        }
        const char* piece = buffer;
        buffer[0] = c;
        buffer[1] = 0;
        if (c == '%' && *format) {
            c = *format++;
            if ((piece = expansion_of(c)) != NULL) {
                resume = format;
                format = piece;
                continue;
            }
            piece = convert(buffer, c, date);
        }
        while (*piece && out != last) *out++ = *piece++;
        if (*piece) {
            *out = 0;
            return 0;
        }
    }
    *out = 0;
    return out - text;
}
