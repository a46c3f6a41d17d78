/* Nested declarators, scopes of typedef names and tags, and old-style definitions. */
#include "check.h"

typedef int T;
typedef int function(int);
function twice;
int twice(int n) { return 2 * n; }
static int (*choose(int which))(int) { return which ? twice : 0; }
int (*(*table[2])(int))(int) = {choose};
extern int grid[][3];
int grid[2][3] = {1, 2, 3, 4};
int tentative, tentative = 5, tentative;
struct node { int value; };
enum { WIDE = 40000, WIDER = 100000, NEXT };

long old_style(c, f, p, n) char c; float f; char p[]; { return c + (long)f + sizeof p + n; }
inline int only_inline(void) { return 3; }
static int last(int n, const int values[static n]) { return values[n - 1]; }

int main(void) {
    T outer = sizeof(T);
    int (*row)[3] = grid;
    {
        struct node;
        struct node *early;
        struct node { char text[6]; };
        long T = sizeof(T);
        CHECK(T == 4 && outer == 2 && sizeof *early == 6);
    }
    for (struct { int i; } T = {0}; T.i < 2; T.i++) outer++;
    CHECK(outer == 4 && sizeof(struct node) == 2);
    CHECK((**table[0](1))(4) == 8 && !table[1] && row[1][0] == 4 && 2[*row] == 3);
    CHECK(tentative == 5 && NEXT == 100001 && WIDE > 0 && only_inline() == 3);
    CHECK(old_style(0x101, 2.5f, "", 4) == 9 && last(3, grid[0]) == 3);
    goto T;
T:
    return DONE();
}
