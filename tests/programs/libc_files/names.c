/* Renaming over another file and onto itself, removing, and temporary files. */
#include <stdio.h>

static void make(const char* name, const char* text) {
    FILE* file = fopen(name, "w");
    fputs(text, file);
    fclose(file);
}

static void show(const char* name) {
    char text[16];
    FILE* file = fopen(name, "r");
    printf(" %s", file ? fgets(text, sizeof text, file) : "-");
    if (file) fclose(file);
}

static void try_rename(const char* from, const char* to) {
    printf("%d", rename(from, to));
    show("a.txt"), show("b.txt"), show("c.txt");
    putchar('\n');
}

int main(void) {
    make("a.txt", "first"), make("b.txt", "second");
    try_rename("c.txt", "a.txt");
    try_rename("a.txt", "a.txt");
    try_rename("a.txt", "b.txt");
    try_rename("b.txt", "c.txt");
    printf("%d", remove("c.txt"));
    printf(" %d\n", remove("c.txt"));

    FILE *one = tmpfile(), *two = tmpfile();
    fputc('1', one), fputc('2', two);
    rewind(one), rewind(two);
    printf("%c %c", getc(one), getc(two));
    fclose(one), fclose(two);
    show("temp.00"), show("temp.01");
    putchar('\n');
    return 0;
}
