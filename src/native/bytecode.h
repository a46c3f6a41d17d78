// The instructions of interpreter.asm, in the order of its table, and the fixed addresses of a program.
// A is the accumulator and C the second operand. An operand is a byte (b) or a little-endian word (w).
enum {
    // A = A op C. Adding OP_UNSIGNED gives the unsigned form.
    OP_OR, OP_XOR, OP_AND, OP_EQ, OP_NE, OP_LT, OP_GT, OP_LE, OP_GE,
    OP_SHL, OP_SHR, OP_ADD, OP_SUB, OP_MUL, OP_DIV, OP_MOD,
    OP_UNSIGNED,
    // Each byte form is followed by its word form.
    OP_A_BYTE = 32, OP_A_WORD, OP_C_BYTE, OP_C_WORD, OP_ADD_BYTE, OP_ADD_WORD,
    OP_C_LOCAL,       // b: C = a local word
    OP_C_POP,         // C = A, then pop A
    OP_C_MOVE,        // C = A
    OP_PUSH,
    OP_PUSH_BLOCK,    // w: push that many bytes from address A
    OP_ADDRESS,       // w: A = the address of a local
    OP_LOAD_LOCAL,    // b
    OP_LOAD_GLOBAL,   // w
    OP_LOAD,          // b: from address A + b
    OP_LOAD_BYTE,     // b
    OP_STORE_LOCAL,   // b
    OP_STORE_GLOBAL,  // w
    OP_STORE,         // at a popped address
    OP_STORE_BYTE,    // the same, and A is cut to a byte
    OP_TO_BYTE, OP_TO_SIGNED, OP_NOT,
    OP_JUMP, OP_JUMP_ZERO, OP_JUMP_TRUE,  // w
    OP_CASE,          // w w: jump unless A is the first word
    OP_STRING,        // w: A = the address of what follows, then jump
    OP_CALL,          // w b: call, then drop b bytes of arguments
    OP_CALL_STACKED,  // b b: the same, with the address b bytes up the stack
    OP_REVERSE,       // b: reverse the words in the top b bytes of the stack
    OP_ENTER,         // w: make room for locals
    OP_RETURN,
    OP_DISTANCE,      // w: A = (A - C) / w, with a sign
    // The last argument is in A and the others are popped.
    OP_COPY, OP_COPY_DOWN, OP_FILL, OP_KERNEL
};

enum {
    ORIGIN = 0x2000,
    AT_MAIN = 0x2003,
    AT_START = 0x2005,
    AT_FILE_END = 0x2007,
    AT_MEMORY_END = 0x2009,
    AT_STACK_LIMIT = 0x200B,  // the lowest page that the stack may enter
    AT_ARGUMENTS = 0x200C,
    AT_KERNEL_D = 0x200E,
    AT_GAP_COUNT = 0x2010,
    AT_GAPS = 0x2012,  // the address and size of each run of zeros that the file leaves out
    MAX_GAPS = 32,
    FRAME_BIAS = 192  // the frame pointer is this far below the frame, so that one unsigned byte reaches most locals
};
