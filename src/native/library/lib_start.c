// The start and end of a program.
enum { MAX_ARGUMENTS = 64, COMMAND_LINE = 0x80 };

#define FIXED(address) (*(unsigned *)(address))

void exit(int status) {
    while (__open_files) fclose(__open_files);
    KERNEL(O_WRMBOOT, 0, 0, 0, 0, status);
}

// Moves the program apart, from its end, to make room for the zeros that its file leaves out.
void __open_gaps(void) {
    unsigned end = FIXED(AT_MEMORY_END), shift = end - FIXED(AT_FILE_END), piece;
    for (unsigned *gap = (unsigned *)AT_GAPS + FIXED(AT_GAP_COUNT) * 2; shift; shift -= gap[1]) {
        gap -= 2;
        piece = gap[0] + gap[1];
        memmove((char *)piece, (char *)piece - shift, end - piece);
        memset((char *)(end = gap[0]), 0, gap[1]);
    }
}

// Ends the word in place and gives what follows it. Quotes group, and a backslash protects the next character.
char *__take_word(char *line) {
    char *out = line;
    int quote = 0, c;
    while ((c = *line) != 0) {
        line++;
        if (c == '\\' && *line) *out++ = *line++;
        else if (c == quote) quote = 0;
        else if (!quote && (c == '"' || c == '\'')) quote = c;
        else if (!quote && (c == ' ' || c == '\t')) break;
        else *out++ = c;
    }
    *out = 0;
    return line;
}

void __start(void) {
    char *arguments[MAX_ARGUMENTS + 1], *line = (char *)FIXED(AT_ARGUMENTS);
    int count = 1;
    __set_heap_end(__heap_start = (char *)FIXED(AT_MEMORY_END));
    __open_gaps();
    arguments[0] = (unsigned)line - COMMAND_LINE < 128 ? (char *)COMMAND_LINE : "";
    while (count < MAX_ARGUMENTS) {
        while (*line == ' ' || *line == '\t') line++;
        if (!*line) break;
        line = __take_word(arguments[count++] = line);
    }
    arguments[count] = NULL;
    exit(((int (*)())FIXED(AT_MAIN))(count, arguments));
}
