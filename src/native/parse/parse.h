// The parser's types, limits and mutually recursive functions.
enum { MAX_NESTING = 32, MAX_TREE_DEPTH = 64, MAX_OBJECT_KILOBYTES = 52 };

typedef Word Label;

// A decimal constant above 32767 is a long in C. Such values are taken where 16 bits give the same result.
enum {
    VOID,
    SIGNED_BYTE,
    BYTE,
    INT,
    UNSIGNED,
    SMALL_LONG,  // known to be from 0 to 65535
    CUT_LONG,    // only its low word is known
    POINTER,
    ARRAY,
    RECORD,
    FUNCTION,
    VARIADIC
};
enum { ANY_PARAMETERS = 1 };  // as the size of a function

typedef struct Type {
    Byte kind, isConst;
    Word size;  // 0 while incomplete; for a function, the bytes of its parameters
    union {
        struct Type *base;  // what it points to, holds or returns
        struct Symbol *members;
    } of;
    struct Type *derived;  // the types that are made from this one, so that each is made once
    struct Type *sibling;
} Type;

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

// The kinds of node. Those up to T_EITHER are the binary operators' tokens, with the opcode in `value`.
enum {
    N_SUM = T_EITHER + 1,  // left + label + value, where the first two may be missing
    N_AT,                  // the object at that address
    N_FRAME,               // the frame pointer
    N_NARROW,              // left, cut to a byte type
    N_ASSIGN,              // left = right
    N_OLD,                 // first within the right of N_ASSIGN: the object at the left's base + label + value
    N_CALL,                // left (right), where `value` is the size of the arguments
    N_ARGUMENT,            // left, with the arguments before it in right
    N_CHOICE,              // left ? right->left : right->right
    N_COMMA
};

typedef struct Node {
    Byte kind, depth;
    Byte hasEffects;
    Byte *flags;  // those of the variable or member that it is, if any
    Type *type;
    struct Node *left, *right;
    Label label;
    Word value;
} Node;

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
