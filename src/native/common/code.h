// The code file, which the parser writes and the assembler reads. A byte stands for itself, except that ESCAPE starts
// a record, whose operands are little-endian words.
//
// Addresses are labels. Those below job.nameCount are the C names with the same numbers, and are imported unless the
// file defines them. No label is 0.
enum { ESCAPE = 0xFD };

enum {
    R_END,
    R_ESCAPE,   // the byte ESCAPE itself
    R_CODE,     // what follows goes among the code, as at the start
    R_STRINGS,  // what follows goes after all the code
    R_LABEL,    // label: is here
    R_PUBLIC,   // label: is exported
    R_ADDRESS,  // label: a word that holds it
    R_OFFSET,   // label, addend: a word that holds their sum
    R_SET,      // label, value: is a plain number
    R_ZEROED,   // label, size: is a variable that starts as zeros
    R_ZEROS,    // count
    R_ENTER,    // the machine code that starts a function's bytecode
    R_RESUME,   // the machine code that goes back to bytecode after assembly text
    R_TEXT      // a line number, then a path and assembly text, each with a final zero
};
