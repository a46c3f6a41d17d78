/* A macro does not expand inside itself, and a replacement may take its arguments from the text after it. */
#define self self + 1
#define ping(n) pong(n)
#define pong(n) ping(n) n
#define call(f) f(1)
#define id(n) n
#define open id(
#define tail(a) a * next
#define next(a) tail(a)
#define nothing
self                => self + 1
id(id(self))        => self + 1
ping(2)             => ping(2) 2
call(id)            => 1
id(id)(3)           => id(3)
open 4)             => 4
tail(2)(9)          => 2 * 9 * next
id nothing (5)      => id (5)
id((1, 2))          => (1, 2)
-id(-)1             => - -1
