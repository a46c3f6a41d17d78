/* The GNU spellings that ordinary code uses. */
#include "check.h"

#define LARGER(a, b) ({ __typeof__(a) x_ = (a); typeof(b) y_ = (b); x_ > y_ ? x_ : y_; })
struct __attribute__((packed)) dense { char c; long l; char d[3]; };
enum __attribute__((packed)) small { ONE = 1 };
static __inline__ __attribute__((always_inline, unused)) int same(int *__restrict p) { return *p; }
int real_name(void) { return 6; }
int other_name(void) __asm__("real_name");

static int sum(int n, ...) {
    __builtin_va_list list;
    long total = 0;
    __builtin_va_start(list, n);
    while (n--) total += __builtin_va_arg(list, long);
    __builtin_va_end(list);
    return (int)total;
}

int main(void) {
    int i = 3;
    unsigned long bits = 0x00F0A000;
    char buffer[4];
    CHECK(1 + LARGER(i++, 2L) == 4 && same(&i) == 4 && sizeof(({ i++; 1L; })) == 4 && i == 4);
    CHECK(sizeof(struct dense) == 8 && __builtin_offsetof(struct dense, d[2]) == 7 && sizeof(enum small) == 1);
    CHECK(__builtin_expect(i, 0) == 4 && __builtin_constant_p(1 + 2) && !__builtin_constant_p(i));
    CHECK(__builtin_types_compatible_p(const int, int) && !__builtin_types_compatible_p(char *, const char *));
    CHECK(__builtin_memset(buffer, 'x', 4) == buffer && __builtin_memcpy(buffer + 2, "y", 2) == buffer + 2);
    CHECK(__builtin_strlen(buffer) == 3 && other_name() == 6 && sum(2, 3L, 4L) == 7);
    CHECK(__builtin_popcountl(bits) == 6 && __builtin_clzl(bits) == 8 && __builtin_ctzl(bits) == 13);
    CHECK(__builtin_ffs(i) == 3 && __builtin_ffs(i - 4) == 0 && __builtin_parity(i) && __builtin_bswap32(bits) == 0xA0F000);
    return DONE();
}
