; Reads the phases of the compiler from its executable, one over another, and runs them. It fits in any one page.
; The kernel loads it behind the driver, and it moves itself into the kernel's heap. resident.h has the same numbers.

#include ops_c.inc
#include os_api.inc

K_HEAP:         equ $0468
ORIGIN:         equ $2000
LOADER_PAGE_AT: equ $2002
AT_DIRECTORY:   equ $d0
AT_NEXT:        equ $fa
AT_ZERO:        equ $ff
ENTRY_START:    equ 5
ENTRY_TOP_PAGE: equ 7
RESIDENT_BYTES: equ 1440
SPARE_PAGES:    equ 12                  ; for those bytes, their alignment, and the driver's stack and buffer

        org     ORIGIN
start:  ghi     r3
        phi     rb
        ldi     AT_DIRECTORY+ENTRY_TOP_PAGE
        plo     rb
        load    rf,K_HEAP               ; O_ALLOC does not check that there is room
        ldn     rb
        str     r2
        ldn     rf
        smi     SPARE_PAGES
        sm
        bnf     small
        load    rc,RESIDENT_BYTES
        load    r7,$ff00                ; at the start of a page, and only until the exit
        call    O_ALLOC
        bdf     small
        ldi     0
        plo     rb
move:   lda     rb
        str     rf
        inc     rf
        glo     rb
        bnz     move
        dec     rf
        ghi     rf
        phi     rb
        phi     r3                      ; goes on in the copy
        ldi     AT_DIRECTORY+ENTRY_START
        plo     rb

; RB points at the start address of the phase that is in memory, and RA at its command line.
run:    ghi     r3
        phi     rd
        ldi     low target
        plo     rd
        lda     rb
        str     rd
        inc     rd
        ldn     rb
        str     rd
        load    rf,LOADER_PAGE_AT
        ghi     r3
        str     rf
        sep     r4
target: dw      0
        plo     rc                      ; its status
        ghi     r3
        phi     ra
        phi     rb
        adi     1
        phi     rd                      ; the executable's descriptor follows this page
        ldi     AT_NEXT
        plo     rb
        ldn     rb
        bz      done
        plo     rb
        lda     rb
        plo     r8
        lda     rb
        phi     r7
        lda     rb
        plo     r7
        ldi     0
        phi     r8
        plo     rd
        plo     rc
        phi     rc
        call    O_SEEK
        bdf     damaged
        lda     rb
        phi     rc
        phi     r9
        lda     rb
        plo     rc
        load    rf,ORIGIN
        call    O_READ
        bdf     damaged
        ghi     r9                      ; a phase fills whole pages
        str     r2
        ghi     rc
        xor
        bnz     damaged
        ldi     AT_ZERO
        plo     ra
        br      run

small:  call    O_INMSG
        db      'elfc needs RAM to EFFF',13,10,0
        br      failed
damaged:
        call    O_INMSG
        db      'elfc is damaged',13,10,0
failed: ldi     1
        plo     rc
done:   glo     rc
        clc
        rtn
        end     start
