// A store through a pointer that only walks one member is apart from the other members.
// pass: note-members
// lacks: load.w number %0
// prints: 10
#include <stdio.h>
struct queue { int count, items[10], *next; };
static struct queue a, b;
volatile int in = 7;
__attribute__((noinline)) int put(struct queue* q) {
    int* place = q->next;
    q->count = 5;
    *place = in;
    return q->count;
}
int main(void) {
    a.next = a.items + in, b.next = b.items;
    printf("%d\n", put(&a) + put(&b) + a.items[in] - b.items[0]);
}
