; Start-up, exit and console of an 1802 board with no system. docs/runtime.md lists the switches.

#include ops_c.inc

; Entered with P = X = 0, as after a reset.
        proc    C__entry
;! falls-into C__start
        dis
        db      0
        load    r2,RAM_END-1
        load    r4,__scrt_call
        load    r5,__scrt_return
        load    r3,begin
        sex     r2
        sep     r3
begin:

#ifdef HAS_DATA
        load    ra,C__data_load
        load    rd,C__data_start
        load    rc,C__data_size
        br      counted
byte:   lda     ra
        str     rd
        inc     rd
        dec     rc
counted:
        glo     rc
        bnz     byte
        ghi     rc
        bnz     byte
#endif

#ifdef HAS_BSS
#include clear_zeroed.inc
#endif

#ifdef HAS_PAGE
        ldi     high C__page
        phi     r7
#endif
        endp

; The standard call and return technique, as a BIOS provides it: D and DF are kept, and RE.0 is lost.
        proc    __scrt
        public  __scrt_call
        public  __scrt_return
called: glo     re
        sep     r3
__scrt_call:
        plo     re
        sex     r2
        push    r6
        copy    r3,r6
        lda     r6
        phi     r3
        lda     r6
        plo     r3
        br      called

returned:
        glo     re
        sep     r3
__scrt_return:
        plo     re
        copy    r6,r3
        sex     r2
        pop     r6
        br      returned
        endp

;! routine __exit call scrt in ra.0 stack 0 noreturn
        proc    C__exit
        public  __exit_with_flag
__exit_with_flag:
        idl
        br      C__exit
        endp

;! routine __console_out call scrt in d changes re.0 stack 0
        proc    C__console_out
        str     r2
        out     CONSOLE_PORT
        dec     r2
        rtn
        endp

;! routine __console_in call scrt out d changes re.0 stack 0
        proc    C__console_in
        inp     CONSOLE_PORT
        rtn
        endp
