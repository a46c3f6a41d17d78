// The conversions %e, %f and %g, correctly rounded.
#include "decimal.h"
#include "float_bits.h"
#include "print.h"

static void print_special(float value, char sign, bool is_capital) {
    __field_flags &= ~__FLAG_ZERO;
    __open_field(3, sign, 0);
    __print_text(__is_nan(value) ? (is_capital ? "NAN" : "nan") : (is_capital ? "INF" : "inf"));
}

static void print_exponent(char letter, signed char exponent) {
    __print_char(letter);
    __print_char(exponent < 0 ? '-' : '+');
    unsigned char units = exponent < 0 ? -exponent : exponent;
    char tens = '0';
    for (; units >= 10; units -= 10) tens++;
    __print_char(tens);
    __print_char('0' + units);
}

void __print_float(float value, char conversion, int precision) {
    const char sign = __sign_for(__is_negative(value) && !__is_nan(value));
    const bool is_capital = conversion < 'a';
    if (__biased_exponent(value) == __FLOAT_SPECIAL) {
        print_special(value, sign, is_capital);
        return;
    }
    if (precision < 0) precision = 6;
    conversion |= 32;
    if (conversion == 'g' && precision) precision--;  // as for %e, the digits after the first

    static struct __decimal decimal;
    __to_decimal(&decimal, value);
    if (precision < __FRACTION_DIGITS) __round_decimal(&decimal, precision + (conversion == 'f' ? decimal.point : 1));
    const int exponent = decimal.point - 1;

    const bool is_fixed = conversion == 'f' || (conversion == 'g' && exponent >= -4 && exponent <= precision);
    const int point = is_fixed ? decimal.point : 1;  // the index of the first digit after the point
    if (conversion == 'g') {
        precision = (__has_flag(__FLAG_ALTERNATE) ? precision + 1 : decimal.count) - point;
        if (precision < 0) precision = 0;
    }
    const unsigned char whole = point > 0 ? point : 1;
    const bool has_point = precision || __has_flag(__FLAG_ALTERNATE);
    __open_field(whole + has_point + precision + (is_fixed ? 0 : 4), sign, 0);
    int index = point - whole;
    do {
        __print_char(__decimal_digit(&decimal, index));
        if (++index == point && has_point) __print_char('.');
    } while (index - point != precision);
    if (!is_fixed) print_exponent(is_capital ? 'E' : 'e', exponent);
}
