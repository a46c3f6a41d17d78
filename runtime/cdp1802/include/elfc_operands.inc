; How the routines of ElfC's dispatch table get their operands and leave their results.

; rN = the next operand word
.op "operand","N","43 B$1 43 A$1"
; rN = RB + 1 + the next operand word; leaves X = 3
.op "slot","N","E3 13 8B F4 A$1 23 9B 74 B$1 13 13 1$1"
; rN = the top word, which is removed
.op "take","N","17 47 A$1 07 B$1"

; An operator's first step: X = 7, D = the top word's low byte, and M(R7) = that of the word below.
.op "lows","","E7 17 47 17"
; The same for the high bytes, after `lows` and nothing that moves R7.
.op "highs","","27 47 17"
; Replaces M(R7) with D, and then does the same as `highs`.
.op "lowdone","","73 47 17"

; Pushes the word at rN, which is stepped; changes RE.0 and leaves X = 7.
.op "pushat","N","4$1 AE 0$1 E7 73 8E 73"
; Pushes the four bytes that end at rN, with X = 7.
.op "pushlong","N","0$1 73 2$1 0$1 73 2$1 0$1 73 2$1 0$1 73"
