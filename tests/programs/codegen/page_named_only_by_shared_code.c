/* On the 1802, every mention of the page moves into the bytes after a call of shared code. R7 must still be set. */
int putchar(int);
struct row { char a, b, c, d, e; };

static struct row saved[60];
volatile int count = 3;

int main(void) {
    struct row rows[3];
    rows[0].a = 'a', rows[1].a = 'f', rows[2].a = 'k';
    rows[0].b = 'b', rows[1].b = 'g', rows[2].b = 'l';
    rows[0].c = 'c', rows[1].c = 'h', rows[2].c = 'm';
    rows[0].d = 'd', rows[1].d = 'i', rows[2].d = 'n';
    rows[0].e = 'e', rows[1].e = 'j', rows[2].e = '\n';
    saved[0] = rows[0], saved[1] = rows[1], saved[2] = rows[2];
    for (const struct row *row = saved; row != saved + count; row++)
        putchar(row->a), putchar(row->b), putchar(row->c), putchar(row->d), putchar(row->e);
}
