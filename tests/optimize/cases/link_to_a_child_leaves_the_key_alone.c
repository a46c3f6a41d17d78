// A pointer to the root or to either child is apart from the keys, which then stay small.
// pass: note-members
// lacks: compare.b sgt
// prints: 9
#include <stdio.h>
struct tree { int key; struct tree *left, *right; };
static struct tree pool[5], *root;
volatile unsigned char in = 7;
int main(void) {
    for (struct tree* made = pool; made != pool + 5; made++) {
        struct tree** link = &root;
        made->key = in++;
        while (*link) link = (*link)->key > made->key ? &(*link)->left : &(*link)->right;
        *link = made;
    }
    printf("%d\n", root->right->right->key);
}
