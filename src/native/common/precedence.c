// How tightly a token binds as one of C's binary operators: from 1 for || to 10 for *, or 0 if it is none.
static int precedence(int op) {
    static const Byte levels[] = {3, 4, 5, 6, 6, 7, 7, 7, 7, 8, 8, 9, 9, 10, 10, 10, 2, 1};
    return op <= T_EITHER ? levels[op] : 0;
}
