// The parser's limits, symbols and mutually recursive functions.
enum { MAX_NESTING = 32, MAX_TREE_DEPTH = 64 };

enum {
    S_TYPE,
    S_CONSTANT,
    S_LOCAL,  // value: the offset from the frame pointer or, for a member, in its record
    S_STATIC  // a function or a variable with a fixed address; value: its label
};

// A symbol's flags.
enum {
    YIELDS = 1,      // it is the library's, and the program may use the name for something else
    IS_DEFINED = 2,  // or, for the label of a goto, placed
    IS_TENTATIVE = 4,
    IS_PRIVATE = 8,
    IS_ASSIGNABLE = 16  // as in ElfC, a const variable without an initialiser may be assigned once
};

typedef struct Symbol {
    struct Symbol *next;
    Type *type;
    Word name, value;
    Byte kind, flags;
} Symbol;

static void advance(void);
static Node *assignment(void);
static Node *expression(void);
static Node *unary(void);
static int startsType(void);
static Type *typeName(void);
static Type *specifiers(void);
static Symbol *declarator(Type *type);
static void block(void);
static void statement(void);
