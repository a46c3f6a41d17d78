        ldi missing                             ;? 13: error: 'missing' is not defined
        frob r1                                 ;? 9: error: unknown instruction 'frob'
        ldn r0                                  ;? 13: error: 'ldn' cannot use r0
        out 8                                   ;? 13: error: the port must be from 1 to 7
        db 1/0                                  ;? 12: error: division by zero
        br $100                                 ;? 12: error: the short branch's target is in another page
        ds 70000                                ;? 12: error: the space does not fit
twice:
twice:                                          ;? 1: error: 'twice' is defined twice
#include nowhere.inc                            ;? 1: error: cannot find the include file 'nowhere.inc'
#endif                                          ;? 1: error: 'endif' without 'if'
        proc p
        public absent                           ;? 9: error: 'absent' is exported but not defined
        ldi p*2                                 ;? 13: error: the linker can only add a constant
        endp
