; The extra instructions that the arithmetic routines use.

#include ops_c.inc

; Tells the linker that RF is the program counter at each of the file's branches, for the Pixie's jumps out of a page.
__runs_on_rf: equ 1

; Goes on at the label that follows, after another routine has returned with P = 3. Only the Pixie needs RF again.
#ifdef __PIXIE__
.op "continue","W","F8 L1 AF F8 H1 BF DF"
#else
.op "continue","W",""
#endif

; Negates a register, or the long in two of them (the high one first).
.op "negate16","N","8$1 FD 00 A$1 9$1 7D 00 B$1"
.op "negate32","NR","8$2 FD 00 A$2 9$2 7D 00 B$2 8$1 7D 00 A$1 9$1 7D 00 B$1"

; Exchanges two registers through M(R2), with X = 2.
.op "xchg16","NR","8$1 52 8$2 A$1 F0 A$2 9$1 52 9$2 B$1 F0 B$2"

; Shifts DF into the low half of the second register, and on into that of the first. Then D is the first.
.op "shlclow","NR","8$2 7E A$2 8$1 7E A$1"
; Adds D, less 256 if DF is clear, to a register; writes M(R2).
.op "addexp","N","52 9$1 7F 00 B$1 8$1 F4 A$1 9$1 7C 00 B$1"
