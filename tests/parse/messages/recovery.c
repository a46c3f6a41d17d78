/* Each mistake gets one message, and later ones are still found. */
unknown_t first; /* error: unknown type name 'unknown_t' */
struct s { int a b; } second; /* error: expected ';' before 'b' */
int third = ; /* error: expected an expression before ';' */

int f(int n) {
    int i = 0 /* error: expected ';' */
    missing = 1; /* error: 'missing' is not declared */
    missing = 2;
    for (i = 0; i < n.x; i++) { /* error: 'int' has no member named 'x' */
        n++;
    }
    if (n +) n = 1; else n = 2; /* error: expected an expression before ')' */
    n = "text; /* error: the string has no closing quote */
    n = 1;
    n @ 2; /* error: stray '@' in the program */
    return first;
}

int g(void) { break; } /* error: 'break' is not inside a loop or a switch */
