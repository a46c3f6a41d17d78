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
        xor     a                       ; jump past the steps that the first round leaves out
        sub     c
        and     15
        add     a,a
        add     a,low ___copy_rounds
        ld      l,a
        adc     a,high ___copy_rounds
        sub     l
        ld      h,a
        ex      (sp),hl
        ret

; An odd byte, then pairs, then 16 bytes a round.
;! routine __fill_block in hl e bc changes b hl stack 0
;! unit ___fill_block
___fill_block:
        ld      a,c
        rra
        jr      nc,even
        ld      (hl),e
        inc     hl
even:   and     7
        jr      z,rounds
pair:   ld      (hl),e
        inc     hl
        ld      (hl),e
        inc     hl
        dec     a
        jr      nz,pair
rounds: ld      a,c
        inc     b
        jr      test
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
test:   sub     16
        jp      nc,round
        djnz    round
        ret
