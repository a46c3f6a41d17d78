/* Declarations that break a rule. */
int twice = 1; /* note: the earlier declaration is here */
int twice = 2; /* error: 'twice' is defined twice */
int kind(void); /* note: the earlier declaration is here */
long kind(void); /* error: 'kind' is declared as 'long (void)', and earlier as 'int (void)' */
struct s { int a; }; /* note: the earlier declaration is here */
struct s { long a; }; /* error: the tag 's' is defined twice */
struct t { int a; union { char a; }; }; /* error: there are two members named 'a' */
struct u { int wide : 17; }; /* error: a bit-field of type 'int' has 1 to 16 bits, not 17 */
struct v { char open[]; int after; }; /* error: an array without a size must be the last member */
unsigned float mixed; /* error: these type specifiers do not go together */
int negative[-1]; /* error: the size of the array is negative */
long huge[20000]; /* error: the array is larger than 65535 bytes */
int excess[2] = {1, 2, 3}; /* error: there are too many initialisers for 'int [2]' */
int outside[2] = {[2] = 1}; /* error: the index is outside the array */
int computed = twice + 1; /* error: the initialiser of a static object must be a constant */
int parameters(int a, int a); /* error: there are two parameters named 'a' */
_Static_assert(sizeof(int) == 4, "wide int"); /* error: the static assertion fails: wide int */
