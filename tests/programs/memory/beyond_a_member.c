/* The ways in which programs get from one member of a struct to another. Each struct could otherwise be split. */
#include <stddef.h>
#include <stdio.h>
#include <string.h>

#define APART __attribute__((noinline))
volatile int one = 1;

struct link { struct link* next; };
static struct item { int key; struct link link; int value; } item = {3, {NULL}, 4};
APART static int from_link(struct link* link) {
    struct item* whole = (struct item*)((char*)link - offsetof(struct item, link));
    return whole->key * 10 + whole->value;
}

struct base { int kind; };
static struct derived { struct base base; int extra; } derived;
APART static int from_base(struct base* base) { return base->kind + ((struct derived*)base)->extra; }

static struct { int count, x, y, z; } point;
APART static int third(const int* axis) { return axis[one + 1]; }

struct pair { int a, b; };
static struct { char tag; struct pair from, to; } line;
APART static int next_pair(const struct pair* pair) { return pair[one].b + pair[1].a; }

static struct { char name[8], type[3]; int size; } file;
APART static void copy_name(char* to, const char* from) { for (int i = 0; i < 11 * one; i++) to[i] = from[i]; }

static struct record { char text[20]; int first, second; } record, saved;
APART static void save(void* to, const void* from, size_t size) { memcpy(to, from, size * one); }

static struct settings { int speed, width, depth; } settings;
static const size_t places[] = {offsetof(struct settings, speed), offsetof(struct settings, depth)};

static struct { int keep, first, middle, last; } counters = {1, 2, 3, 4};

static struct owner { struct base base; int more; } owner;
APART static int has_base(struct owner* maybe) { return &maybe->base != NULL ? maybe->more : -1; }

static struct { int bytes[3]; long wide; int after; } layout;
static struct { int total; char buffer[6]; char* end; } writer = {0, "", writer.buffer + 6};

static struct { char sign[2], first[2], end; } number;
static struct { int first[4], second[4], last; } rows;
APART static void fill(void* to, size_t size, size_t count) { memset(to, 1, size * count * one); }
static struct { char header[20]; int length, check; } packet;
static const struct { int count; struct corner { int x, y, z; } corners[3]; int a, b; } shape = {
    3, {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}, 10, 11};
struct channel { int count; char bytes[4]; };
static struct { struct channel left; int gap; struct channel right; } stereo;
APART static int sample(struct channel* c, int distance, int i) { return ((struct channel*)((char*)c + distance))->bytes[i]; }

static struct { int count, items[4], gap, next; } queue;
APART static int length(const int* at, const int* end) {
    int count = 0;
    while (at != end && count < 50) at++, count++;
    return count;
}
static struct message { int size; char text[20]; int check; } message, sent;
APART static void send(char* text) {
    const struct message* whole = (void*)(text - offsetof(struct message, text));
    save(&sent, whole, sizeof *whole);
}

struct ring { struct ring *next, *before; };
static struct task { int id; struct ring ring; } task = {1, {NULL, NULL}};
static struct { struct ring ready; int count; } scheduler;
#define TASK_OF(link) ((struct task*)((char*)(link) - offsetof(struct task, ring)))
typedef struct { int op, argument; } instruction;
typedef struct { int low, high; } halves;
static int code[4];
APART static int overlay(instruction* a, halves* b) { return a->argument = 1, b->low = 2, a->argument; }

int main(void) {
    item.value += one;
    printf("%d\n", from_link(&item.link));
    derived.base.kind = one, derived.extra = 20;
    printf("%d\n", from_base(&derived.base));
    point.count = point.x = point.y = one, point.z = 7;
    printf("%d\n", third(&point.x));
    line.tag = 1, line.from.a = line.from.b = one, line.to.a = 5, line.to.b = 6;
    printf("%d\n", next_pair(&line.from));
    file.size = one;
    copy_name(file.name, "README  TXT");
    printf("%c%c %d\n", file.name[0], file.type[1], file.size);
    record.first = one, record.second = 9;
    save(saved.text, record.text, sizeof record);
    printf("%d %d\n", saved.first, saved.second);
    settings.speed = settings.width = settings.depth = 1;
    *(int*)((char*)&settings + places[one]) = 8;
    printf("%d %d\n", settings.width, settings.depth);
    memset(&counters.first, 0, (char*)&counters.last - (char*)&counters.first);
    printf("%d %d %d\n", counters.keep, counters.middle, counters.last);
    owner.base.kind = owner.more = 2;
    printf("%d %d\n", has_base(&owner), has_base(one ? NULL : &owner));
    layout.bytes[one] = layout.after = 1;
    printf("%d\n", (int)((char*)&layout.after - (char*)layout.bytes));
    writer.end[-one] = 'x', writer.total++;
    printf("%c %d\n", writer.buffer[5], writer.total);
    number.sign[0] = '-', number.sign[1] = '1', number.first[0] = (char)('1' + one), number.first[1] = 0;
    printf("%s %d\n", (char*)&number, one);
    rows.last = one;
    fill(rows.second, sizeof(int), 5);
    printf("%d\n", rows.last & 0xFFFF);
    packet.length = 3, packet.check = 4;
    int sum = 0;
    for (const char* byte = packet.header; byte != packet.header + sizeof packet * one; byte++) sum += *byte;
    printf("%d %d\n", sum, shape.corners[one].y);
    stereo.left.bytes[one] = 1, stereo.gap = one, stereo.right.bytes[one] = 2;
    printf("%d\n", sample(&stereo.left, (int)(sizeof stereo - sizeof stereo.right) * one, one));
    queue.count = queue.next = one;
    printf("%d\n", length(queue.items, &queue.gap) + queue.count + queue.next);
    message.size = one, message.check = 9;
    send(message.text);
    printf("%d %d\n", sent.size, sent.check);
    scheduler.ready.next = scheduler.ready.before = &scheduler.ready, scheduler.count = one;
    TASK_OF(scheduler.ready.before)->ring.next = &task.ring;
    TASK_OF(scheduler.ready.next)->id = 5;
    printf("%d %d %d\n", task.id, scheduler.count, overlay((instruction*)code, (halves*)(code + one)));
}
