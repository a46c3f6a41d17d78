static int count = 2;
int odd(int n);
int even(int n) {
    char letters[2] = {'a' + n};
    return n ? odd(n - 1) + count - 2 : letters[0];
}
