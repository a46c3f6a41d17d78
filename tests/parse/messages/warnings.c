/* The warnings that find real bugs. */
int printf(const char *, ...), scanf(const char *, ...);

int partial(int n) {
    if (n) return 1;
} /* warning: 'partial' can reach its end without returning a value */

void f(char c, unsigned u, long l, int *p) {
    int never, sum, late, i;
    u = never; /* warning: 'never' is used before it has a value */
    for (i = 0; i < 3; i++) sum += i; /* warning: 'sum' is used before it has a value */
    u = late; /* warning: 'late' is used before it has a value */
    late = 1;
    c = 300; /* warning: the constant 300 does not fit in 'char' */
    l = 1000 * 60; /* warning: the result 60000 does not fit in 'int' */
    l = 1 << 20; /* warning: the shift count 20 is out of range for 'int' */
    l /= 0; /* warning: division by zero */
    if (c == -1) u++; /* warning: the comparison is always false for a value of type 'char' */
    while (u >= 0) u--; /* warning: the comparison is always true for a value of type 'unsigned int' */
    for (i = 0; i < 50000; i++) u++; /* warning: the comparison is always true for a value of type 'int' */
    p = u; /* warning: conversion without a cast from 'unsigned int' to 'int *' */
    p = &l; /* warning: conversion from the incompatible pointer 'long *' to 'int *' */
    undeclared(); /* warning: function 'undeclared' is not declared */
    printf("%s", u); /* warning: the conversion '%s' does not suit an argument of type 'unsigned int' */
    printf("%d", l); /* warning: the conversion '%d' does not suit an argument of type 'long' */
    printf("%d %d", i); /* warning: the format takes 2 arguments, but is given 1 */
    scanf("%d", &l); /* warning: the conversion '%d' does not suit an argument of type 'long *' */
    printf("%d", p); /* warning: the conversion '%d' does not suit an argument of type 'int *' */
    printf("%c", "a"); /* warning: the conversion '%c' does not suit an argument of type 'char *' */
    printf("%*s", "a", "b"); /* warning: the conversion '*' does not suit an argument of type 'char *' */
    printf("%f", i); /* warning: the conversion '%f' does not suit an argument of type 'int' */
    scanf("%d", i); /* warning: the conversion '%d' does not suit an argument of type 'int' */
    scanf("%p", i); /* warning: the conversion '%p' does not suit an argument of type 'int' */
    printf("what??!"); /* warning: this trigraph stands for '|' */
    goto inside;
    while (u) {
    inside: /* warning: a 'goto' enters the loop at label 'inside' */
        u--;
    }
}
#pragma mark Heading /* warning: unknown pragma */
