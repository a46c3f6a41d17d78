/* Every way that a value can cross between two objects. */
struct odd { char text[3]; };
struct big { int first; char middle[20]; long last; };

extern int calls;
extern int (*const table[2])(int);

signed char narrow(signed char a, unsigned char b, char c);
int many(int a, int b, char c, int d, long e, int f);
long wide(long a, int b);
long from_int(int n);
long long widest(long long a, char b);
float blend(float a, float b);
struct odd rotate(struct odd value, int by);
struct big grow(int by, struct big value);
long total(int count, ...);
int fold(int (*step)(int, int), int count);
int (*pick(int which))(int);
int ping(int n);
int pong(int n);
int nest(int depth);
int visit(int depth, const char *text);
