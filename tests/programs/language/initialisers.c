/* Brace elision, designators and overriding, in static and in automatic objects. */
#include "check.h"

struct point { int x, y; };
struct shape { char name[4]; struct point corners[2]; union { long whole; char part; }; const int *link; };

#define SHAPES {"abcd", 1, 2, 3, 4, 5, &table[2], [2].corners[0].y = 6, 7, [1] = {{"x"}, .part = 8}}
const int table[] = {[4] = 40, 50, [1 ... 2] = 10};
struct shape fixed[] = SHAPES;
struct point again[2] = {{1, 2}, [0] = {.y = 3}};
struct { int count; char text[]; } open_ended = {2, "hi"};
int *literal = (int[]){7, 8} + 1;

static int are_right(const struct shape *s) {
    return s[0].name[3] == 'd' && s[0].corners[1].y == 4 && s[0].whole == 5 && *s[0].link == 10 &&
           s[1].name[0] == 'x' && s[1].name[3] == 0 && s[1].part == 8 && !s[1].link &&
           s[2].corners[0].x == 0 && s[2].corners[0].y == 6 && s[2].corners[1].x == 7;
}

int main(void) {
    int n = 1;
    struct shape automatic[] = SHAPES;
    struct point first = {n, n + 1}, pair[] = {first, 9}, overridden[2] = {{n, 2}, [0] = {.y = 3}};
    int sparse[40] = {1, 2, 3, n + 3, 5, 6}, same[3] = {[0 ... 2] = n++};
    char text[6] = "ab", braced[] = {"xyz"};
    CHECK(sizeof table == 12 && table[0] == 0 && table[2] == 10 && table[3] == 0 && table[5] == 50);
    CHECK(sizeof fixed == 3 * sizeof(struct shape) && sizeof automatic == sizeof fixed);
    CHECK(are_right(fixed) && are_right(automatic));
    CHECK(again[0].x == 0 && again[0].y == 3 && overridden[0].x == 0 && overridden[0].y == 3);
    CHECK(open_ended.text[1] == 'i' && *literal == 8);
    CHECK(pair[0].y == 2 && pair[1].x == 9 && pair[1].y == 0);
    CHECK(sparse[3] == 4 && sparse[5] == 6 && sparse[39] == 0 && same[2] == 1 && n == 2);
    CHECK(text[1] == 'b' && text[5] == 0 && sizeof braced == 4);
    first = (struct point){first.y, first.x};
    CHECK(first.x == 2 && first.y == 1);
    return DONE();
}
