/* The distance between pointers is right even where it spans more than 32767 bytes. */
#include "check.h"

typedef char triple[3];
static int words(int *a, int *b) { return a - b; }
static int triples(triple *a, triple *b) { return a - b; }
static union { int w[18000]; triple t[12000]; } room;

int main(void) {
    int *volatile far = room.w + 17000;
    CHECK(words(room.w + 17999, room.w + 1) == 17998 && words(room.w + 1, room.w + 17999) == -17998);
    CHECK(triples(room.t + 11999, room.t) == 11999 && triples(room.t, room.t + 11999) == -11999);
    CHECK(far - room.w == 17000 && room.w - far == -17000 && &room.w[17500] - &room.w[1] == 17499);
    CHECK(words(room.w + 2, room.w + 5) == -3 && triples(room.t + 4, room.t + 4) == 0);
    return DONE();
}
