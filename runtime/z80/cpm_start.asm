; Entry to and exit from a program under CP/M. docs/runtime.md lists the switches.

;! unit ___entry
;! falls-into ___start
___entry:
#ifdef CHECKS_MEMORY
        ld      hl,(6)
        ld      sp,hl
        ld      de,___stack_floor
        or      a
        sbc     hl,de
        jp      c,__no_memory
#else
        ld      sp,(6)
#endif
#ifdef HAS_BSS
#include "clear_zeroed.inc"
#endif

;! unit __no_memory
__no_memory:
        ld      sp,0100h                ; the BDOS may begin inside the program; the record buffer is free
        ld      de,message
        ld      c,9
        call    5
        ld      a,1
        jp      ___exit
message:
        db      "Not enough memory",13,10,"$"

; CP/M 3 takes FF00 to FF7F for failure; CP/M 2.2 ignores the call.
;! routine __exit in a stack 2 noreturn
;! unit ___exit
___exit:
        ld      e,a
        res     7,e
        add     a,0ffh
        sbc     a,a
        ld      d,a
        ld      c,108
        call    5
        rst     0
