; The start of a program that a system calls through SCRT. The words at FREE_START and FREE_END, high byte first, bound
; the memory that the system counts as free.

#include check_cpu.inc
        ghi     r6                      ; the way back to the caller
        stxd
        glo     r6
        stxd
#ifndef EXITS_FROM_START
        ldi     high __entry_stack
        phi     rf
        ldi     low __entry_stack
        plo     rf
        glo     r2
        str     rf
        inc     rf
        ghi     r2
        str     rf
#endif

#ifdef NEEDS_ARGUMENTS
        ldi     high C__command_line
        phi     rf
        ldi     low C__command_line
        plo     rf
        glo     ra
        str     rf
        inc     rf
        ghi     ra
        str     rf
#endif

; Changing R2.1 alone keeps R2 a valid stack for an interrupt at every moment.
#ifdef NEEDS_STACK
#ifdef EXITS_FROM_START
        ghi     r2
        plo     re
#endif
        ldi     high FREE_END
        phi     rf
        ldi     low FREE_END
        plo     rf
        ldn     rf
#ifdef RAM_END
        smi     high RAM_END            ; the lower of the two pages
        bnf     lower
        ldi     0
lower:  adi     high RAM_END
#endif
#ifdef SHARES_HEAP
        adi     high C__stack_floor     ; halfway up, and the system may hand out what lies above
        shrc
        phi     r2
        ldi     low FREE_START
        plo     rf
        ghi     r2
        adi     1
        str     rf
        inc     rf
        ldi     0
        str     rf
#else
        smi     1
        phi     r2
#endif
#ifdef EXITS_FROM_START
        glo     re
        stxd
#endif
#endif

#ifdef HAS_BSS
#include clear_zeroed.inc
#endif

#ifdef HAS_SQUARES
        ldi     high C__fill_squares
        phi     rf
        ldi     low C__fill_squares
        plo     rf
        sep     rf
#endif

#ifdef HAS_PAGE
        ldi     high C__page
        phi     r7
#endif
