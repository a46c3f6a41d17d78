/* Reads of variables that have no value, and sound code that looks like them. */
void use(int), fill(int *), fatal(void), check(int);

void certain(int a, int n) {
    int other, first, after, both, i;
    if (a) other = 1;
    else use(other); /* warning: 'other' is used before it has a value */
    for (i = 0; i < n; i++) {
        int fresh;
        use(first); /* warning: 'first' is used before it has a value */
        if (i) use(fresh); /* warning: 'fresh' is used before it has a value */
        first = fresh = i;
        if (a) both += 1; /* warning: 'both' is used before it has a value */
        else both += 2;
    }
label:
    use(after); /* warning: 'after' is used before it has a value */
    fill(&after);
    if (n--) goto label;
}

int one_side(int n) {
    int sign;
    if (n < 0) sign = -1;
    return sign; /* warning: 'sign' has no value here after one outcome of an earlier test */
}

int other_side(int a, int b) {
    int x;
    if (a && b) x = 1;
    else b++;
    return x + b; /* warning: 'x' has no value here after one outcome of an earlier test */
}

int early_exit(int a) {
    int status;
    if (a) goto done;
    status = 1;
done:
    return status; /* warning: 'status' has no value here after one outcome of an earlier test */
}

int same_test(int a) { int x; if (a) x = 1; if (a) return x; return 0; }
int chain(int k) { int x; if (k == 0) x = 1; else if (k == 1) x = 2; return x; }
int separate_tests(int k) { int x; if (k) x = 1; if (!k) x = 2; return x; }
int cases(int k) { int x; switch (k & 1) { case 0: x = 1; break; case 1: x = 2; } return x; }
int loop_runs(void) { int x, i; for (i = 0; i < 3; i++) x = i; return x; }
int always_found(int *p) { int x, i; for (i = 0; i < 9; i++) if (p[i]) { x = i; break; } return x; }
void set_in_first_round(void) { int x, i; for (i = 0; i < 3; i++) { if (i == 0) x = 1; use(x); } }
int gives_up(int a) { int x; if (a) x = 1; else fatal(); return x; }
int asserted(int a) { int x; if (a) x = 1; check(a); return x; }
int through_pointer(int a) { int x, y, *p = a ? &x : &y; *p = 1; return a ? x : y; }
int in_step(int n) { int x, i; for (i = 0; i < n; use(x)) x = i++; return 0; }
int in_condition(int a) { int x; return a && (x = a) > 1 ? x : 0; }
int in_block(void) { int x; return ({ x = 1; }), x; }
long by_halves(void) { long n; n.low = 1; n.high = 2; return n; }
