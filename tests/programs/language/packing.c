/* Members lie at even offsets, as in ElfC, unless the struct is packed. */
#include <stddef.h>
#include "check.h"

struct three { char c, d, e; };
union odd { char s[3]; char c; };
struct holder { union odd x; char y; };
#pragma pack(push, 1)
struct dense { char c; int i; };
#pragma pack(pop)
struct usual { char c; int i; };

int main(void) {
    CHECK(sizeof(struct three) == 6 && offsetof(struct three, e) == 4);
    CHECK(sizeof(union odd[3]) == 9 && offsetof(struct holder, y) == 4 && sizeof(struct holder) == 6);
    CHECK(sizeof(struct dense) == 3 && sizeof(struct usual) == 4);
    return DONE();
}
