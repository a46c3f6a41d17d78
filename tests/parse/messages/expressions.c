/* Operands that their operators do not take. */
struct s { int bits : 3; const int fixed; };
void nothing(void);

void f(struct s value, struct s *pointer, const char *text, float real) {
    const int once;
    int array[2];
    once = 1;
    once = 2; /* error: cannot assign to 'once', which is const */
    *text = 0; /* error: cannot assign to an object, which is const */
    value.fixed = 1; /* error: cannot assign to 'fixed', which is const */
    array = 0; /* error: cannot assign to an array */
    real + 1 = 2; /* error: the target of the assignment is not a variable or an object */
    real %= 2; /* error: '%=' cannot be applied to 'float' and 'int' */
    real = text; /* error: cannot convert 'const char *' to 'float' in the assignment */
    real = nothing(); /* error: cannot convert 'void' to 'float' */
    text = &value.bits; /* error: cannot take the address of a bit-field */
    pointer.bits = 1; /* error: 'struct s *' is a pointer; use '->' */
    real(); /* error: a value of type 'float' cannot be called */
    if (value) return; /* error: a value of type 'struct s' is no condition */
    switch (real) {} /* error: a switch needs an integer */
    switch (once) { case 1 ... 5: case 3:; } /* error: the switch already has a case with this value */
    real = 09; /* error: '09' is not a valid number */
}
