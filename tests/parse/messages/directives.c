/* Malformed directives and macro uses. */
#define /* error: '#define' needs the name of a macro */
#define TWICE(a, a) /* error: the macro has two parameters named 'a' */
#define TEXT(a) #b /* error: '#' must be followed by a macro parameter */
#define EDGE ## a /* error: '##' cannot stand at either end of a macro */
#define SAME 1 /* note: the earlier definition is here */
#define SAME 2 /* warning: macro 'SAME' is defined again, differently */
#define JOIN(a, b) a##b
int x = 1 JOIN(+, -) 2; /* error: '##' makes '+-', which is not one token */
int JOIN(y); /* error: macro 'JOIN' takes 2 arguments, but is given 1 */
#if 1 / 0 /* error: division by zero in the condition */
#elif (1 /* error: expected ')' in the condition */
#else
#else /* error: '#else' comes after '#else' */
#endif
#include nothing /* error: expected "FILE" or <FILE> */
#line x /* error: expected a line number */
#unknown /* error: unknown directive '#unknown' */
#error stop here /* error: #error stop here */
#if 1 /* error: the conditional has no '#endif' */
