// Arithmetic of 32 bits, for #if and for assembly text, in a language that has no long.
typedef struct {
    Word low, high;
} Wide;

static void setWide(Wide *a, Word value) {
    a->low = value;
    a->high = 0;
}

static int isTrue(const Wide *a) { return (a->low | a->high) != 0; }

// Gives the carry.
static int addWide(Wide *a, const Wide *b) {
    Word low = a->low + b->low, high = a->high + b->high;
    int carry = high < b->high;
    if (low < b->low && !++high) carry = 1;
    a->low = low;
    a->high = high;
    return carry;
}

static void negateWide(Wide *a) {
    a->low = -a->low;
    a->high = a->low ? ~a->high : -a->high;
}

static void subtractWide(Wide *a, const Wide *b) {
    a->high -= b->high + (a->low < b->low);
    a->low -= b->low;
}

// `sign` is the top bit for a signed comparison, or 0.
static int isLess(const Wide *a, const Wide *b, Word sign) {
    return a->high == b->high ? a->low < b->low : (a->high ^ sign) < (b->high ^ sign);
}

static void multiplyWide(Wide *a, Wide *b) {
    Wide factor = *a;
    setWide(a, 0);
    for (int bit = 0; bit < 32; bit++) {
        addWide(a, a);
        if (addWide(b, b)) addWide(a, &factor);
    }
}

static void divideWide(Wide *a, Wide *b, Word sign, int wantsRemainder) {
    Word isNegative = sign & (wantsRemainder ? a->high : a->high ^ b->high);
    Wide rest;
    if (a->high & sign) negateWide(a);
    if (b->high & sign) negateWide(b);
    setWide(&rest, 0);
    for (int bit = 0; bit < 32; bit++) {
        int carry = addWide(&rest, &rest);
        rest.low |= addWide(a, a);
        if (!carry && isLess(&rest, b, 0)) continue;
        subtractWide(&rest, b);
        a->low |= 1;
    }
    if (wantsRemainder) *a = rest;
    if (isNegative) negateWide(a);
}

// a = a op b, for a binary operator's token up to T_MOD. b is lost.
static void applyWide(int op, Wide *a, Wide *b, int isUnsigned) {
    Word sign = isUnsigned ? 0 : 0x8000u;
    if (op <= T_AND) {
        a->low = op == T_OR ? a->low | b->low : op == T_XOR ? a->low ^ b->low : a->low & b->low;
        a->high = op == T_OR ? a->high | b->high : op == T_XOR ? a->high ^ b->high : a->high & b->high;
    } else if (op <= T_GE) {
        // For each comparison, the bits of the outcomes in which it holds: less, equal, greater.
        setWide(a, "\2\5\1\4\3\6"[op - T_EQ] >> (isLess(a, b, sign) ? 0 : 1 + isLess(b, a, sign)) & 1);
    } else if (op <= T_SHR) {
        for (int count = b->low > 32 ? 32 : b->low; count; count--) {
            if (op == T_SHL) {
                addWide(a, a);
            } else {
                a->low = a->low >> 1 | a->high << 15;
                a->high = a->high >> 1 | (a->high & sign);
            }
        }
    } else if (op == T_ADD) {
        addWide(a, b);
    } else if (op == T_SUB) {
        subtractWide(a, b);
    } else if (op == T_MUL) {
        multiplyWide(a, b);
    } else {
        divideWide(a, b, sign, op == T_MOD);
    }
}

// 16 for what is no digit.
static Byte digitValue(Byte c) {
    if (IS_DIGIT(c)) return c - '0';
    c |= 32;
    return c >= 'a' && c <= 'f' ? c - ('a' - 10) : 16;
}

// Gives whether the number overflows.
static int appendDigit(Wide *a, Byte base, Byte digit) {
    Wide term;
    int overflows = 0;
    if (!a->high && a->low < 4096) {
        a->low = a->low * base + digit;
        return 0;
    }
    term = *a;
    while (--base) overflows |= addWide(a, &term);
    setWide(&term, digit);
    return overflows | addWide(a, &term);
}
