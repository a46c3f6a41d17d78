// Formatted output.
enum { LEFT = 1, PLUS = 2, SPACE = 4, ZEROS = 8, ALTERNATE = 16 };

// Where the output goes: to `stream`, or else to `memory`.
typedef struct {
    FILE *stream;
    char *memory;
    int count;
} Sink;

void __repeat(Sink *sink, int c, int times) {
    for (; times > 0; times--) {
        if (sink->stream) fputc(c, sink->stream);
        else sink->memory[sink->count] = c;
        sink->count++;
    }
}

int __read_width(char **format, va_list *arguments) {
    int width = 0;
    if (**format == '*') {
        ++*format;
        return *(*arguments)++;
    }
    while (isdigit(**format)) width = width * 10 + *(*format)++ - '0';
    return width;
}

int __format(FILE *stream, char *memory, char *format, va_list arguments) {
    Sink sink;
    char digits[6], *text, *prefix, *flagNames = "-+ 0#";
    int c, flags, width, precision, length, zeros;
    unsigned value, base;
    sink.stream = stream;
    sink.memory = memory;
    sink.count = 0;
    while ((c = *format++) != 0) {
        if (c != '%') {
            __repeat(&sink, c, 1);
            continue;
        }
        for (flags = 0; *format && (text = strchr(flagNames, *format)) != NULL; format++)
            flags |= 1 << (text - flagNames);
        if ((width = __read_width(&format, &arguments)) < 0) {
            width = -width;
            flags |= LEFT;
        }
        precision = -1;
        if (*format == '.') {
            format++;
            precision = __read_width(&format, &arguments);
        }
        if (*format == 'h' || *format == 'z') format++;
        if (!(c = *format++)) break;
        prefix = "";
        text = digits;
        length = 1;
        zeros = 0;
        if (c == 'n') {
            *(int *)*arguments++ = sink.count;
            continue;
        } else if (c == 's') {
            text = (char *)*arguments++;
            length = strnlen(text, precision);
        } else if (!strchr("diuoxXp", c)) {
            *text = c == 'c' ? *arguments++ : c;
        } else {
            value = *arguments++;
            base = c == 'o' ? 8 : c == 'p' || (c | 32) == 'x' ? 16 : 10;
            if (c == 'd' || c == 'i') {
                prefix = (int)value < 0 ? "-" : flags & PLUS ? "+" : flags & SPACE ? " " : "";
                value = abs(value);
            } else if (flags & ALTERNATE && value && base != 10) {
                prefix = c == 'o' ? "0" : c == 'X' ? "0X" : "0x";
            }
            text += 6;
            for (length = 0; value; value /= base, length++) {
                *--text = "0123456789abcdef"[value % base];
                if (c == 'X') *text = toupper(*text);
            }
            zeros = (precision < 0 ? 1 : precision) - length;
            if (zeros < 0) zeros = 0;
        }
        width -= strlen(prefix) + zeros + length;
        if ((flags & (ZEROS | LEFT)) == ZEROS && precision < 0 && width > 0) {
            zeros += width;
            width = 0;
        }
        if (!(flags & LEFT)) __repeat(&sink, ' ', width);
        while (*prefix) __repeat(&sink, *prefix++, 1);
        __repeat(&sink, '0', zeros);
        while (length--) __repeat(&sink, *text++, 1);
        if (flags & LEFT) __repeat(&sink, ' ', width);
    }
    if (!stream) memory[sink.count] = 0;
    return stream && stream->failed ? EOF : sink.count;
}

int vfprintf(FILE *stream, char *format, va_list arguments) { return __format(stream, NULL, format, arguments); }
int vprintf(char *format, va_list arguments) { return vfprintf(stdout, format, arguments); }
int vsprintf(char *to, char *format, va_list arguments) { return __format(NULL, to, format, arguments); }
int fprintf(FILE *stream, char *format, ...) { return vfprintf(stream, format, (va_list)&format + 1); }
int printf(char *format, ...) { return vprintf(format, (va_list)&format + 1); }
int sprintf(char *to, char *format, ...) { return vsprintf(to, format, (va_list)&format + 1); }
