// Padding around a conversion.
#include "print.h"

unsigned char __field_flags;
int __field_room;

void __pad_field(char filler) {
    if (!__PRINTS(__FORMAT_WIDTH | __FORMAT_FLAGS)) return;
    for (; __field_room > 0; __field_room--) __print_char(filler);
}

void __open_field(int length, char sign, char radix) {
    if (sign) length++;
    if (radix) length += 2;
    if (__PRINTS(__FORMAT_WIDTH | __FORMAT_FLAGS)) __field_room -= length;
    if (!__has_flag(__FLAG_LEFT) && !__has_flag(__FLAG_ZERO)) __pad_field(' ');
    if (sign) __print_char(sign);
    if (radix) {
        __print_char('0');
        __print_char(radix);
    }
    if (!__has_flag(__FLAG_LEFT)) __pad_field('0');
}
