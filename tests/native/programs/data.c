/* Initialisers, records, pointers and declarators. */
#include <stdio.h>

typedef struct point { char tag; int x, y; } Point;
union word { unsigned all; char bytes[2]; } word = {0x1234};
struct shape { char *name; Point corners[2]; int (*area)(Point, Point); char code[4]; };
enum colour { RED, GREEN = 5, BLUE };
int area(Point, Point);
extern int later;
struct { char text[3], last; } odd = {{1, 2, 3}, 4};
char gap[300];
struct shape shapes[] = {{"box" "es", {{'a', 1, 2}, {'b', 4, 6}}, area, "abc"}, "flat", 'c', 7, 8, 'd', 9, 10, &area};
int grid[3][40] = {{1, 2}, {3}}, *cell = &grid[1][0] + 1;
char *names[] = {"one", "two", 0};

int area(Point a, Point b) { return (b.x - a.x) * (b.y - a.y); }
Point moved(Point p, signed char by) { p.x += by; return p; }
int (*chooser(int n))(Point, Point) { return n ? area : 0; }
int count(void) { static int calls = 10; static char seen[100]; return calls++ + seen[99]++; }

int main(void) {
    char far[400], text[] = "local";
    int numbers[5] = {1, 2, 3}, i = 2, *p = numbers;
    Point a = {'p', 3, 4}, b = moved(a, -5);
    far[0] = far[399] = 9;
    printf("%d %d %d %d %d\n", word.bytes[0], BLUE, later, gap[299], far[0] + far[399]);
    for (struct shape *s = shapes; s < shapes + sizeof shapes / sizeof *shapes; s++)
        printf("%s %d %s %d\n", s->name, s->area(s->corners[0], s->corners[1]), s->code, (int)(shapes - s));
    *cell = 8;
    printf("%d %d %d %d %s\n", grid[0][1], grid[1][1], grid[2][39], (int)sizeof grid[0], names[1]);
    printf("%s %d %d %d %d %d\n", text, i[p], *(i + p), 1 [p], numbers[4], (int)sizeof "abc");
    printf("%d %d %d %d\n", b.x, moved(moved(a, 1), 1).x, (i ? a : b).x, (*chooser(1))(b, moved(shapes[0].corners[1], 1)));
    printf("%d %d %d\n", (int)sizeof(struct shape), (int)sizeof odd, odd.text[2] + odd.last + (int)(cell - grid[2]));
    count();
    printf("%d\n", count());
    return 0;
}

int later = 77;
