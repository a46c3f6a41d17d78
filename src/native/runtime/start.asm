; The start and end of a program that the native compiler has linked. Above its variables lie the heap, the expression
; stack on R7, which grows down to meet it, and in the top eighth of the free memory the stack on R2.

#include ops_c.inc

#define NEEDS_STACK
#define NEEDS_ARGUMENTS
#define HAS_BSS
#define HAS_PAGE
#define FOR_SPEED

FREE_END:       equ $0468               ; K_HEAP
RETURN_MARGIN:  equ 3                   ; pages below the floor of R2, for the library and the kernel

        extrn   C__start
        extrn   C__page
        extrn   C__report_overflow
        extrn   C__stack_limit
        extrn   C__bss_start            ; the linker gives these five
        extrn   C__bss_end
        extrn   __stack_ceiling
        extrn   __most_return_pages
        extrn   __uses_elfio
        public  C__stack_reserve
        public  C__stack_floor
        public  C__expression_floor
        public  es_min
C__stack_reserve:    equ 512
C__stack_floor:      equ C__bss_end+512
C__expression_floor: equ C__stack_limit+1 ; which malloc raises
es_min:              equ C__bss_end+256

        proc    C__entry
;! falls-into C__start
#include enter_program.inc
        ghi     r2
        smi     high C__bss_end
        shr
        shr
        shr
        str     r2
        ldi     low __most_return_pages
        sm
        bdf     share
        ldi     low __most_return_pages
        str     r2
share:  load    rf,C__return_floor
        ghi     r2
        sm
        str     rf
        smi     RETURN_MARGIN
        str     r2
        sdi     low __stack_ceiling
        ldx
        bdf     lowest
        ldi     low __stack_ceiling
lowest: plo     re
        load    rf,C__elfc_stack_pointer
        ldi     $ff
        str     rf
        inc     rf
        glo     re
        str     rf
        endp

#include leave_program.inc

        proc    __out_of_stack
        lbr     C__report_overflow
        endp

        proc    C__elfc_stack_pointer
;! section zeroed
        public  C__return_floor
        ds      2
C__return_floor:
        ds      1
        endp

        proc    C__caller_page
;! section zeroed
        ds      1
        endp

        proc    C__elfio_hex
;! section constant
        db      low __uses_elfio
        endp
