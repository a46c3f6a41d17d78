// The token file, which the preprocessor writes and the parser reads. It has three parts, and words are little-endian:
//   from 0               the program's tokens, up to T_END
//   from job.preludeAt   the tokens of the library declarations that the program needs, up to T_END
//   from job.namesAt     each name's number and its text with a final zero, in any order, up to number 0
// A token of one character that is not a binary operator is that character.
enum {
    T_OR,
    T_XOR,
    T_AND,
    T_EQ,
    T_NE,
    T_LT,
    T_GT,
    T_LE,
    T_GE,
    T_SHL,
    T_SHR,
    T_ADD,
    T_SUB,
    T_MUL,
    T_DIV,
    T_MOD,
    T_BOTH,
    T_EITHER,
    T_INCREMENT,
    T_DECREMENT,
    T_ARROW,
    T_ELLIPSIS,
    T_END,
    T_UPDATE,           // then the operator
    T_NUMBER,           // then a word
    T_UNSIGNED_NUMBER,  // the same
    T_LONG_NUMBER,      // the same: a decimal constant from 32768 to 65535
    T_STRING,           // then a length byte and the bytes; a longer string comes in pieces
    T_PRAGMA,           // the same
    // These three only say where the next token is.
    T_NEXT_LINE,
    T_LINE,  // then a word
    T_FILE,  // then a length byte and the path

    // Keywords, in the order of addKeywords.
    T_VOID = 128,
    T_CHAR,
    T_INT,
    T_SHORT,
    T_SIGNED,
    T_UNSIGNED,
    T_STRUCT,
    T_UNION,
    T_ENUM,
    T_CONST,
    T_VOLATILE,
    T_INLINE,
    T_AUTO,
    T_REGISTER,
    T_STATIC,
    T_EXTERN,
    T_TYPEDEF,
    T_IF,
    T_WHILE,
    T_DO,
    T_FOR,
    T_SWITCH,
    T_BREAK,
    T_CONTINUE,
    T_RETURN,
    T_GOTO,
    T_ASM,
    T_ELSE,
    T_CASE,
    T_DEFAULT,
    T_SIZEOF,
    T_FUNCTION,

    T_NAME = 192  // plus the high byte of the name's number; then its low byte
};

// The names whose numbers are fixed. As in ElfC, `long`, `float` and `double` are not keywords.
enum { NO_NAME, NAME_LONG, NAME_FLOAT, NAME_DOUBLE, NAME_MAIN, NAME_PRINTF, NAME_PLAIN_PRINTF };

enum { MAX_NAME = 63, MAX_PIECE = 255 };
