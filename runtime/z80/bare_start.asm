; Start-up, exit and console of a Z80 board with no system. docs/runtime.md lists the switches.

;! unit ___entry
;! falls-into ___start
___entry:
        di
        ld      sp,RAM_END & 0ffffh
#ifdef HAS_DATA
#include "copy_data.inc"
#endif
#ifdef HAS_BSS
#include "clear_zeroed.inc"
#endif

;! routine __exit in a stack 0 noreturn
;! unit ___exit
___exit:
        halt
        jr      ___exit

;! routine __console_out in a stack 0
;! unit ___console_out
___console_out:
        out     (CONSOLE_PORT),a
        ret

;! routine __console_in out a stack 0
;! unit ___console_in
___console_in:
        in      a,(CONSOLE_PORT)
        ret
