; How the routines of ElfC's dispatch table get their operands.

; rN = the next operand word
        .op     "OPERAND","N","43 B$1 43 A$1"
; rN = RB + 1 + the next operand word; leaves X = 3
        .op     "SLOT","N","E3 13 8B F4 A$1 23 9B 74 B$1 13 13 1$1"
; rN = the top word, which is removed
        .op     "TAKE","N","17 47 A$1 07 B$1"
