// Cold edges that agree on one of two values set that one once.
// pass: share-edges
// option: -Os
// lacks: w77 w77
volatile unsigned in, out;
int main(void) {
    unsigned kind = 77, detail = 1;
    if (in == 1) goto done;
    detail = 2;
    if (in == 2) goto done;
    kind = in, detail = in;
done:
    out = kind;
    out = detail;
}
