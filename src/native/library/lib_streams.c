// Streams. A file has no buffer but the kernel's.
enum { CONSOLE_LINE = 80, FILE_FLAGS = 8, IN_LAST_UNIT = 4, WAS_WRITTEN = 16, CTRL_C = 3, CTRL_Z = 26, DELETE = 127 };

typedef struct {
    struct __kernel_file record;
    char sector[512];
} DiskFile;

struct __file {
    DiskFile *disk;  // NULL for the console
    FILE *next;
    int unread;  // the byte given to ungetc, plus one
    char atEnd, failed, canWrite;
};

FILE __console[2], *__open_files;
FILE *stdin = __console, *stdout = __console + 1, *stderr = __console + 1;

// Mini/DOS cannot be trusted to seek from the end, so the last 4K unit is searched for.
int __seek_end(struct __kernel_file *file) {
    for (unsigned at = 0; !__elfos_seek(file, at); at += 4096) {
        if (file->bytes[FILE_FLAGS] & IN_LAST_UNIT)
            return !__elfos_seek(file, at + (file->bytes[6] << 8) + file->bytes[7]);
        if (at == 0xF000) break;
    }
    return 0;
}

FILE *fopen(char *path, char *mode) {
    FILE *stream = calloc(1, sizeof(FILE) + sizeof(DiskFile));
    DiskFile *disk = (DiskFile *)(stream + 1);
    if (!stream) return NULL;
    disk->record.bytes[4] = (unsigned)disk->sector >> 8;
    disk->record.bytes[5] = (unsigned)disk->sector;
    if (*mode == 'w') remove(path);
    if (__elfos_open(&disk->record, path, *mode != 'r')) {
        free(stream);
        return NULL;
    }
    stream->disk = disk;
    stream->canWrite = *mode != 'r' || strchr(mode, '+');
    stream->next = __open_files;
    __open_files = stream;
    if (*mode != 'a' || __seek_end(&disk->record)) return stream;
    fclose(stream);
    return NULL;
}

int fclose(FILE *stream) {
    FILE **link = &__open_files;
    int wasWritten;
    while (*link && *link != stream) link = &(*link)->next;
    if (!*link) return 0;
    *link = stream->next;
    wasWritten = stream->disk->record.bytes[FILE_FLAGS] & WAS_WRITTEN;
    free(stream);
    return __elfos_close(&stream->disk->record) && wasWritten ? EOF : 0;
}

int fflush(FILE *stream) { return 0; }
int feof(FILE *stream) { return stream->atEnd; }
int ferror(FILE *stream) { return stream->failed; }

void clearerr(FILE *stream) { stream->atEnd = stream->failed = 0; }

// Positions are ints, as in ElfC.
int ftell(FILE *stream) {
    unsigned char *position = stream->disk->record.bytes;
    return stream->disk ? (position[2] << 8) + position[3] - (stream->unread != 0) : EOF;
}

// A position past the end is refused, since the kernels differ there.
int fseek(FILE *stream, int offset, int whence) {
    unsigned old = ftell(stream), target = offset;
    int fits;
    if (!stream->disk || !__seek_end(&stream->disk->record)) return EOF;
    stream->unread = stream->atEnd = 0;
    if (whence != SEEK_SET) target += whence == SEEK_CUR ? old : ftell(stream);
    fits = target <= ftell(stream);
    return __elfos_seek(&stream->disk->record, fits ? target : old) || !fits ? EOF : 0;
}

void rewind(FILE *stream) {
    fseek(stream, 0, SEEK_SET);
    clearerr(stream);
}

int fputc(int c, FILE *stream) {
    if (!stream->disk) return putchar(c);
    if (stream->canWrite && __elfos_write(&stream->disk->record, &c, 1) == 1) return c & 255;
    stream->failed = 1;
    return EOF;
}

char __line[CONSOLE_LINE], *__line_next, *__line_end;

int __read_key(void) {
    KERNEL(O_READKEY, 0, 0, 0, 0, 0);
    int key = *(char *)AT_KERNEL_D;
    if (key != '\r') return key == CTRL_Z ? EOF : key;
    KERNEL(O_TYPE, 0, 0, 0, 0, '\n');
    return '\n';
}

// Like fgetc, but from the console it takes a whole line first, in which Backspace and Delete erase.
int __read_edited(FILE *stream) {
    int key = 0;
    if (!stream->disk && !stream->unread && !stream->atEnd && __line_next == __line_end) {
        __line_next = __line_end = __line;
        while (key != '\n' && __line_end != __line + CONSOLE_LINE) {
            key = __read_key();
            if (key == EOF || key == CTRL_C) {
                stream->atEnd = 1;
                break;
            }
            if (key != '\b' && key != DELETE) *__line_end++ = key;
            else if (__line_end != __line) __line_end--;
        }
    }
    return fgetc(stream);
}

int fgetc(FILE *stream) {
    int c = stream->unread, count;
    stream->unread = 0;
    if (c) return c - 1;
    if (!stream->disk) {
        c = __line_next != __line_end ? *__line_next++ : stream->atEnd ? EOF : __read_key();
    } else if ((count = __elfos_read(&stream->disk->record, &c, 1)) != 1) {
        if (count) stream->failed = 1;
        c = EOF;
    }
    if (c == EOF) stream->atEnd = 1;
    return c;
}

int getchar(void) { return fgetc(stdin); }

int ungetc(int c, FILE *stream) {
    if (c == EOF) return c;
    stream->atEnd = 0;
    return (stream->unread = (c & 255) + 1) - 1;
}

char *fgets(char *to, int size, FILE *stream) {
    int length = 0, c = 0;
    while (length + 1 < size && c != '\n' && (c = __read_edited(stream)) != EOF) to[length++] = c;
    if (c == EOF && !length) return NULL;
    to[length] = 0;
    return to;
}

int fputs(char *text, FILE *stream) {
    while (*text)
        if (fputc(*text++, stream) == EOF) return EOF;
    return 0;
}

int puts(char *text) {
    fputs(text, stdout);
    return putchar('\n');
}

size_t fread(void *to, size_t size, size_t count, FILE *stream) {
    size_t done = 0;
    int c;
    for (count *= size; done < count && (c = __read_edited(stream)) != EOF;) ((char *)to)[done++] = c;
    return size ? done / size : 0;
}

size_t fwrite(void *from, size_t size, size_t count, FILE *stream) {
    size_t done = 0;
    for (count *= size; done < count && fputc(((char *)from)[done], stream) != EOF;) done++;
    return size ? done / size : 0;
}
