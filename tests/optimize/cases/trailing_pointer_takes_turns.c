// A search that keeps the node before is written twice, and either copy may end it.
// pass: unroll-trailers
// has: phi.w %2 %3
// prints: 1
#include <stdio.h>
struct node { struct node* next; unsigned char key; };
static struct node nodes[3] = {{nodes + 1, 1}, {nodes + 2, 2}, {NULL, 3}};
struct node* volatile first = nodes;
struct node* volatile found;
int main(void) {
    for (int round = 0; round < 500; round++) {
        struct node *p = first, *before = NULL;
        while (p->key != 2) before = p, p = p->next;
        found = before;
    }
    printf("%d\n", found->key);
}
