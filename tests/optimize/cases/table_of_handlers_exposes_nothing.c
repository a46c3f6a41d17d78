// Reading the numbers of a table, or of a copy of a struct, shows nothing of the pointers between them.
// lacks: exposed
// prints: 12
#include <stdio.h>
struct verb { char letter; int (*run)(int); int weight; };
static int twice(int x) { return 2 * x; }
static int next(int x) { return x + 1; }
static const struct verb verbs[] = {{'t', twice, 3}, {'n', next, 4}};
static struct verb first = {'f', next, 1}, second;
volatile int in = 1;
int main(void) {
    second = first;
    printf("%d\n", verbs[in - 1].run(verbs[in].weight) + second.run(second.weight) + 2);
}
