// A size that is the distance between two members leads a pointer out of its array, in another struct too.
#include <stdio.h>
#include <string.h>

struct record {
    long id;
    int values[2];
    long total;
    int rest[2];
};
static struct record from = {1, {2, 3}, 4, {5, 6}}, to = {7, {8, 9}, 10, {11, 12}};
static volatile int one = 1;

int main(void) {
    struct record *p = &to;
    from.id += one, from.rest[one] = from.values[one], from.total += one;
    memcpy(p->values, from.values, (char *)p->rest - (char *)p->values);
    printf("%ld %d %ld %d\n", to.id, to.values[one], to.total, to.rest[one]);
    printf("%ld %ld %d\n", from.id, from.total, from.rest[one]);
}
