// The types, limits and mutually recursive functions of the compiler.
enum {
#ifdef __ELFOS__
    TABLE_BYTES = 10750,
    ALIGNMENT = 1,
#else
    TABLE_BYTES = 48000,
    ALIGNMENT = 8,
#endif
    MAX_PATH = 40,
    MAX_LINE = 320,
    MAX_FILES = 5,  // open at once: the output, the source and three levels of #include
    MAX_NESTING = 32
};

// A token of one character that is not a binary operator is that character.
enum {
    // The binary operators up to T_MOD have the numbers of their instructions.
    T_OR, T_XOR, T_AND, T_EQ, T_NE, T_LT, T_GT, T_LE, T_GE, T_SHL, T_SHR, T_ADD, T_SUB, T_MUL, T_DIV, T_MOD,
    T_BOTH, T_EITHER, T_INCREMENT, T_DECREMENT, T_ARROW, T_ELLIPSIS, T_UPDATE, T_NAME, T_NUMBER, T_STRING, T_END,
    // Keywords, in the order of startTokens.
    T_VOID = 128, T_CHAR, T_INT, T_SHORT, T_SIGNED, T_UNSIGNED, T_STRUCT, T_UNION, T_ENUM, T_CONST, T_VOLATILE,
    T_AUTO, T_REGISTER, T_STATIC, T_EXTERN, T_TYPEDEF,
    T_IF, T_ELSE, T_WHILE, T_DO, T_FOR, T_SWITCH, T_CASE, T_DEFAULT, T_BREAK, T_CONTINUE, T_RETURN, T_GOTO,
    T_SIZEOF, T_PRIMITIVE, T_LINE, T_FILE, T_FUNCTION, T_UNSUPPORTED
};

enum { VOID, SIGNED_BYTE, BYTE, INT, UNSIGNED, POINTER, ARRAY, RECORD, FUNCTION, VARIADIC };
enum { ANY_PARAMETERS = 255 };

typedef struct Type {
    unsigned char kind;
    unsigned size;         // 0 while incomplete; for a function, the bytes of its parameters
    struct Type *base;     // what it points to, holds or returns
    struct Type *derived;  // the types with this base, so that each is made once
    struct Type *sibling;
    struct Symbol *members;
} Type;

enum {
    S_KEYWORD,    // value: the token
    S_MACRO,      // value: the number of parameters plus one, or 0; the body follows the name
    S_TYPE,
    S_CONSTANT,
    S_LOCAL,      // value: the offset from the frame pointer or, for a member, in its record
    S_DEFINED,    // value: the address
    S_UNDEFINED   // value: the chain of its uses
};

// As in ElfC, a const variable without an initialiser may be assigned once.
enum { WRITABLE, WRITABLE_ONCE, READ_ONLY };

typedef struct Symbol {
    struct Symbol *next;
    Type *type;
    unsigned value;
    unsigned char kind;
    char name[2];  // as long as it needs to be; after its end comes a macro's body or a variable's access
} Symbol;

static void fail(const char *cause);
static void advance(void);
static unsigned constant(void);
static int conditionHolds(void);
static void assignment(void);
static void expression(void);
static void unary(void);
static int startsType(void);
static Type *typeName(void);
static Type *specifiers(void);
static Symbol *declarator(Type *type);
static void block(void);
static void statement(void);
static void discardOutput(void);
