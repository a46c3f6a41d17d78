// What the parser hands to the emitter, which writes the code file: types, the trees of expressions, and labels.
enum { MAX_OBJECT_KILOBYTES = 52 };

// A function's first argument is this far above the frame pointer, and its variables lie below that, so that one
// unsigned byte reaches most of both.
enum { FRAME_BIAS = 192 };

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

// The kinds of node. Those up to T_EITHER are the binary operators' tokens, where `value` says if they are unsigned.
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
    N_COMMA,
    N_HALF_DISTANCE  // (left - right) / 2, for addresses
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

typedef struct Case {
    struct Case *next;
    Word value;
    Label label;
} Case;

// shapes.c
extern Node framePointer;
int isFixed(Node *node);   // whether the linker knows its value
int isNumber(Node *node);  // whether the compiler does
int isComparison(Byte op);
Node *bare(Node *node);                       // without an N_SUM that adds nothing but a type
int isTargetHeld(Node *target, Node *value);  // whether an assignment pushes the target's base, and may use N_OLD

// emit.c
void startCode(void);
void finishCode(void);
Label newLabel(void);
void placeLabel(Label label);
void emit(Byte byte);
void emitSum(Label label, Word value);  // a word; the label may be 0
void emitRecord(Byte record);
void emitRecordWith(Byte record, Word operand);
void emitRecordWithTwo(Byte record, Label label, Word value);
void emitJump(Label label);
void emitReturn(void);
void emitCases(Case *first);  // jumps by the value that has been loaded, or goes on
void startText(int inFunction, const char *path, Word line);
void emitText(const char *text, int isLast);
void resumeBytecode(void);
extern Byte inMachineCode;  // after assembly text, until the next instruction or label
extern Byte isUnreachable;  // after a jump or a return, until the next label

// generate.c
extern Word frameBytes, largestFrame;
Word reserveFrame(Word size);  // gives the offset from the frame pointer
void load(Node *node);
void discard(Node *node);
void branch(Node *node, int truth, Label label);  // jumps if the node's truth is the given one
void emitClear(Node *object, Word size);
void emitCopy(Node *object, Label from, Word size);
