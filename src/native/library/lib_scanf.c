// Formatted input.

// Where the input comes from: `stream`, or else `memory`.
typedef struct {
    FILE *stream;
    char *memory;
    int count;
} Input;

int __peek(Input *input) {
    if (input->stream) return ungetc(__read_edited(input->stream), input->stream);
    return input->memory[input->count] ? input->memory[input->count] : EOF;
}

void __skip(Input *input) {
    if (input->stream) fgetc(input->stream);
    input->count++;
}

void __skip_spaces(Input *input) {
    while (isspace(__peek(input))) __skip(input);
}

// A base of 0 is taken from the prefix. Gives 0 if there is no digit.
int __scan_number(Input *input, unsigned width, int base, int *result) {
    int sign = __peek(input), digits = 0, sum = 0, c, digit;
    if (sign == '-' || sign == '+') {
        __skip(input);
        width--;
    }
    for (; width; width--, digits++, __skip(input)) {
        c = __peek(input);
        if (!digits && !base) base = c == '0' ? -8 : 10;
        if (digits == 1 && !sum && (c | 32) == 'x' && (base == 16 || base < 0)) {
            base = 16;
            continue;
        }
        digit = isdigit(c) ? c - '0' : (c | 32) - 'a' + 10;
        if (!isxdigit(c) || digit >= abs(base)) break;
        sum = sum * abs(base) + digit;
    }
    if (result && digits) *result = sign == '-' ? -sum : sum;
    return digits;
}

// Whether the text from `set` to `end`, which was between brackets, names the character.
int __in_set(int c, char *set, char *end) {
    int inverted = *set == '^';
    for (set += inverted; set < end; set++) {
        if (c == *set) return !inverted;
        if (set[1] == '-' && set + 2 < end) {
            if (c >= *set && c <= set[2]) return !inverted;
            set += 2;
        }
    }
    return inverted;
}

int __scan(FILE *stream, char *memory, char *format, va_list arguments) {
    Input input;
    char *to, *set;
    int c, next, width, length, stores, stored = 0;
    input.stream = stream;
    input.memory = memory;
    input.count = 0;
    while ((c = *format++) != 0) {
        if (isspace(c)) {
            __skip_spaces(&input);
            continue;
        }
        if (c != '%' || *format == '%') {
            if (c == '%') {
                format++;
                __skip_spaces(&input);
            }
            if (__peek(&input) != c) break;
            __skip(&input);
            continue;
        }
        if (!(stores = *format != '*')) format++;
        width = __read_width(&format, NULL);
        if (*format == 'h') format++;
        if (!(c = *format++)) break;
        if (!width) width = c == 'c' ? 1 : -1;
        to = stores ? (char *)*arguments++ : NULL;
        if (c == 'n') {
            if (to) *(int *)to = input.count;
            continue;
        }
        set = format;
        if (c == '[') {
            if (!(format = strchr(format + (*format == '^') + 1, ']'))) break;
            format++;
        } else if (c != 'c') {
            __skip_spaces(&input);
        }
        if (c == 'c' || c == 's' || c == '[') {
            for (length = 0; length != width && (next = __peek(&input)) != EOF; length++, __skip(&input)) {
                if (c == 's' ? isspace(next) : c == '[' && !__in_set(next, set, format - 1)) break;
                if (to) to[length] = next;
            }
            if (to && length && c != 'c') to[length] = 0;
        } else {
            length = __scan_number(&input, width,
                                   c == 'i'               ? 0
                                   : c == 'o'             ? 8
                                   : c == 'd' || c == 'u' ? 10
                                                          : 16,
                                   (int*)to);
        }
        if (!length) break;
        stored += stores;
    }
    return c && !stored && __peek(&input) == EOF ? EOF : stored;
}

int fscanf(FILE *stream, char *format, ...) { return __scan(stream, NULL, format, (va_list)&format + 1); }
int scanf(char *format, ...) { return __scan(stdin, NULL, format, (va_list)&format + 1); }
int sscanf(char *text, char *format, ...) { return __scan(NULL, text, format, (va_list)&format + 1); }
