// Each table fills most of a segment. The busy rooms take the fixed part, so at -O0 hall and cellar are banked.
#define ROOM(name, number, next)                               \
    static const unsigned char name##_map[7000] = {number, 7}; \
    int name(int at) { return name##_map[at] + (next); }

volatile int zero;
static const char cellar_sign[7000] = "mind the step";

int cellar(int at) {
    const char *sign = cellar_sign;
    return sign[at];
}

static const unsigned char hall_map[7000] = {11, 12, 13};

int hall(int at) {
    const unsigned char *here = hall_map + at;
    int below = cellar(at);
    return *here + below;
}

ROOM(north, 1, 0)
ROOM(south, 2, north(at))
ROOM(east, 3, south(at))

int main(void) {
    int found = hall(zero);
    for (int i = 0; i < 100; i++) found += east(zero);
    return found;
}
