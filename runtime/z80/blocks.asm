; Copies and fills that run often. `ldir` takes 21 T-states a byte, and these take 17 and 14.

; The count is a multiple of 16, and not zero.
;! routine __copy_rounds in de hl bc changes bc de hl stack 0
;! unit ___copy_rounds
___copy_rounds:
        ldi
        ldi
        ldi
        ldi
        ldi
        ldi
        ldi
        ldi
        ldi
        ldi
        ldi
        ldi
        ldi
        ldi
        ldi
        ldi
        jp      pe,___copy_rounds
        ret

; Below 32 bytes it does not pay to work out where the first round begins.
;! routine __copy_block in de hl bc changes bc de hl stack 2
;! unit ___copy_block
;! falls-into __enter_round
___copy_block:
        ld      a,c
        and     0e0h
        or      b
        jr      nz,many
        or      c
        ret     z
        ldir
        ret
many:   push    hl
        ld      hl,___copy_rounds

; Jumps into the round at HL, past the steps of two bytes that the count in C leaves out. It pops HL, and A is C - 1.
;! unit __enter_round
__enter_round:
        xor     a
        sub     c
        and     15
        add     a,a
        add     a,l
        ld      l,a
        adc     a,h
        sub     l
        ld      h,a
        ex      (sp),hl
        ld      a,c
        dec     a
        ret

;! routine __fill_block in hl e bc changes bc hl stack 2
;! unit ___fill_block
___fill_block:
        ld      a,b
        or      c
        ret     z
        push    hl
        ld      hl,round
        dec     bc
        inc     b
        inc     c
        jp      __enter_round
round:  ld      (hl),e
        inc     hl
        ld      (hl),e
        inc     hl
        ld      (hl),e
        inc     hl
        ld      (hl),e
        inc     hl
        ld      (hl),e
        inc     hl
        ld      (hl),e
        inc     hl
        ld      (hl),e
        inc     hl
        ld      (hl),e
        inc     hl
        ld      (hl),e
        inc     hl
        ld      (hl),e
        inc     hl
        ld      (hl),e
        inc     hl
        ld      (hl),e
        inc     hl
        ld      (hl),e
        inc     hl
        ld      (hl),e
        inc     hl
        ld      (hl),e
        inc     hl
        ld      (hl),e
        inc     hl
        sub     16
        jp      nc,round
        djnz    round
        ret
