#include <stdio.h>
#include <stdlib.h>
#include <string.h>
enum colour { RED, GREEN = 5, BLUE };
typedef enum { READ = 1, WRITE = 2, EXEC = 4 } mode;
typedef struct node { int key; enum colour c; struct node *next; union { long l; float f; } u; } node;
node *head;
int grid[2][3] = {{1,2,3},{4,5,6}};
const char *names[] = {"one", "two"};
static node *push(int key, enum colour c)
{
    node *n = malloc(sizeof *n);
    n->key = key;
    n->c = c;
    n->u.l = 70000;
    n->next = head;
    head = n;
    return n;
}
static int length(node *n)
{
    int rest;
    if (!n) return 0;
    rest = length(n->next);
    return rest + 1;
}
int main(void)
{
    mode m = READ | EXEC;
    char buf[10];
    int i;
    for (i = 0; i < 3; i++)
        push(i * 10 + 1, i ? GREEN : BLUE);
    strcpy(buf, "hi");
    BRKPT;
    printf("%d %s %d\n", length(head), buf, m + grid[1][i-1]);
    puts(names[i & 1]);
    return 0;
}
