// Memory blocks, comparisons and classes of characters.
void *memcpy(void *to, void *from, size_t size) { return (void *)__primitive(OP_COPY, to, from, size); }
void *memset(void *to, int byte, size_t size) { return (void *)__primitive(OP_FILL, to, byte, size); }

void *memmove(void *to, void *from, size_t size) {
    return to < from ? memcpy(to, from, size) : (void *)__primitive(OP_COPY_DOWN, to, from, size);
}

int memcmp(void *first, void *second, size_t size) {
    char *a = first, *b = second;
    for (; size; size--, a++, b++)
        if (*a != *b) return *a - *b;
    return 0;
}

void *memchr(void *block, int byte, size_t size) {
    for (char *at = block; size; size--, at++)
        if (*at == (char)byte) return at;
    return NULL;
}

char *strdup(char *text) {
    char *copy = malloc(strlen(text) + 1);
    return copy ? strcpy(copy, text) : NULL;
}

int strcmp(char *a, char *b) {
    while (*a == *b++)
        if (!*a++) return 0;
    return *a - b[-1];
}

int strncmp(char *a, char *b, size_t most) {
    size_t length = strnlen(a, most);
    return memcmp(a, b, length < most ? length + 1 : most);
}

int isdigit(int c) { return c - '0' < 10u; }
int islower(int c) { return c - 'a' < 26u; }
int isupper(int c) { return c - 'A' < 26u; }
int isalpha(int c) { return islower(c | 32); }
int isalnum(int c) { return isalpha(c) || isdigit(c); }
int iscntrl(int c) { return c < 32u || c == 127; }
int isgraph(int c) { return c - '!' < 94u; }
int isprint(int c) { return c - ' ' < 95u; }
int ispunct(int c) { return isgraph(c) && !isalnum(c); }
int isspace(int c) { return c == ' ' || c - '\t' < 5u; }
int isxdigit(int c) { return isdigit(c) || (c | 32) - 'a' < 6u; }
int tolower(int c) { return isupper(c) ? c + 32 : c; }
int toupper(int c) { return islower(c) ? c - 32 : c; }
int abs(int n) { return n < 0 ? -n : n; }

int atoi(char *text) {
    int sum = 0, sign;
    while (isspace(*text)) text++;
    sign = *text;
    if (sign == '-' || sign == '+') text++;
    while (isdigit(*text)) sum = sum * 10 + *text++ - '0';
    return sign == '-' ? -sum : sum;
}
