.op "mov","NR","9$2 B$1"
.op "mov","NB","F8 L2 A$1"
.op "mov","NW","F8 H2 B$1"
.op "jump","W","30 T1"
        mov r1, r0                              ;= 90 b1
        mov r1, 200                             ;= f8 c8 a1
        mov r1, $1234                           ;= f8 12 b1
        jump $                                  ;= 30 08
