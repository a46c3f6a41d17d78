// The instructions of interpreter.asm. An opcode is the place of its routine, or of a jump to it, in the
// interpreter's first page. Stored objects hold these numbers: a change needs a new name for __bytecode1.
//
// A function starts with R_ENTER and the size of its variables (w).
// A is the accumulator and C the second operand. An operand is a byte (b) or a little-endian word (w).
enum {
    // A = A op C, or for a comparison (w): jump if it holds. Each is three times its operator's token.
    OP_OR = 0,
    OP_XOR = 3,
    OP_AND = 6,
    OP_IF_EQ = 9,
    OP_IF_NE = 12,
    OP_IF_LT = 15,
    OP_IF_GT = 18,
    OP_IF_LE = 21,
    OP_IF_GE = 24,
    OP_SHL = 27,
    OP_SHR = 30,
    OP_ADD = 33,
    OP_SUB = 36,
    OP_MUL = 39,
    OP_DIV = 42,
    OP_MOD = 45,
    // The unsigned forms.
    OP_IF_BELOW = 48,
    OP_IF_ABOVE = 51,
    OP_IF_NOT_ABOVE = 54,
    OP_IF_NOT_BELOW = 57,
    OP_UNSIGNED_SHR = 60,

    OP_IF_EQ_BYTE = 63,  // b w
    OP_IF_NE_BYTE = 66,  // b w
    OP_IF_ZERO = 69,     // w
    OP_IF_TRUE = 72,     // w
    OP_ADD_BYTE = 75,    // b
    OP_ADD_WORD = 78,    // w
    OP_ADD_LOCAL = 81,   // b: the word at the frame pointer + b
    OP_ADD_FRAME = 84,   // A += the frame pointer
    OP_AND_BYTE = 87,    // b
    OP_TO_SIGNED = 90,
    // Each of these moves a word, and the next opcode a byte.
    OP_LOAD = 93,            // w: from address A + w
    OP_STORE = 99,           // w: at address C + w
    OP_A_GLOBAL = 105,       // w
    OP_STORE_GLOBAL = 111,   // w
    OP_A_MEMBER = 117,       // b b: from the address that a local holds, plus the second b
    OP_FOR_BYTE = 3,         // what to add for that
    OP_C_GLOBAL = 123,       // w
    OP_A_LOCAL_BYTE = 126,      // b
    OP_STORE_LOCAL_BYTE = 129,  // b
    OP_STEP_LOCAL = 132,        // b w: A = the local += w
    OP_POP_UNDER = 135,         // C = A, then pop A
    OP_CALL = 138,              // w b: call, then drop b bytes of arguments
    OP_PUSH_CALL = 141,         // w b: the same, after a push
    OP_RETURN = 144,
    OP_RARE = 147,  // b: an instruction of the second page

    OP_A_LOCAL = 150,      // b
    OP_C_LOCAL = 165,      // b
    OP_STORE_LOCAL = 180,  // b
    OP_A_BYTE = 196,       // b
    OP_TO_BYTE = 198,
    OP_A_WORD = 203,  // w
    OP_C_BYTE = 209,  // b
    OP_C_WORD = 216,  // w
    OP_PUSH = 222,
    OP_POP_C = 228,
    OP_DOUBLE = 235,
    OP_JUMP = 243,  // w

    // The second page.
    OP_UNSIGNED_DIV = 256,
    OP_UNSIGNED_MOD = 259,
    OP_HALF_DISTANCE = 262,  // A = (A - C) / 2, where the difference has 17 bits
    OP_PUSH_BLOCK = 265,     // w: push that many bytes from address A
    OP_COPY = 268,           // w: copy that many bytes from address A to address C; A = C
    OP_CLEAR = 271,          // w: clear that many bytes at address A
    OP_SWITCH = 274,         // b, then that many pairs of a value and an address: jump by A, or go on
    OP_CALL_A = 277,         // b
    OP_DROP = 280,           // w: drop that many bytes
    OP_MACHINE_CODE = 283    // what follows is 1802 code, which finds ElfC's frame
};
