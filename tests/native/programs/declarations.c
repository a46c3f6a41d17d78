/* Declarations, initialisers and struct values. */
#include <setjmp.h>
#include <stdio.h>

typedef unsigned char byte;
typedef struct point {
    int x, y;
} point;
struct point {
    int x, y;
};
struct shape {
    char name[3];
    point corners[2];
    union {
        byte first;
        int whole;
    } either;
};

int early;
extern int later[];
int *inside = later + 2;
int early = 7;
int later[] = {1, 2, 3};
static struct shape shapes[] = {"ab", 1, 2, 3, 4, 5, {"cde", {{6}, 7}}};
static char rows[40][3];
static jmp_buf escape;

/* The library has both names. */
static int div(int a) { return a + 1; }
typedef char off_t;

static byte counter(void) {
    static byte count = 254;
    static point moved;
    return count += ++moved.x;
}

static point make(int x, int y) {
    point p = {x, y};
    return p;
}

static point add(point a, point b) { return make(a.x + b.x, a.y + b.y); }
static point steps(int n) { return n ? add(steps(n - 1), make(n, 1)) : make(0, 0); }

static int oldStyle(a, text, c)
char *text, c;
{
    return a + *text + c;
}

static struct large {
    char bytes[601];
} large;

static int ends(int a, struct large copy) { return a + copy.bytes[0]++ + copy.bytes[600]; }

static void leave(int depth) {
    if (depth) leave(depth - 1);
    longjmp(escape, 4);
}

static void show(struct shape s) {
    printf("%.3s %d %d %d %d %d\n", s.name, s.corners[0].x, s.corners[0].y, s.corners[1].x, s.corners[1].y,
           s.either.first);
}

int main(void) {
    const int once;
    int n = 3, values[] = {n, make(n, 9).y, n * n};
    point pair[] = {make(1, 2), 3, n, steps(4)};
    struct shape local = {"x", {pair[2]}, {n}};
    char far[400] = "far", *end = far + sizeof far;
    int beyond = 11;
    once = 2;
    show(shapes[0]);
    show(shapes[1]);
    show(local);
    printf("%d %d %d %d %d\n", early, *inside, div(once), (int)sizeof(off_t), oldStyle(1, "A", 258));
    n = counter();
    printf("%d %d %d\n", n, counter(), (int)(sizeof values + sizeof pair));
    printf("%d %d %d %s %d\n", values[1], values[2], pair[1].y, far, end[-1]);
    beyond *= 2;
    printf("%d %d %d\n", --beyond, (int)(&rows[3] - &rows[n & 31]), (int)(&shapes[n & 1] - shapes));
    large.bytes[0] = 1;
    *(char *)((void *)&large + 600) = 20;
    printf("%d\n", 7 + ends(300, large) + ends(4000, large));
    if ((n = setjmp(escape)) == 0) leave(5);
    printf("%d\n", n);
    return 0;
}
