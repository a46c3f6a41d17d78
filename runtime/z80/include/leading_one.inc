; The start of a product of A and DE. Shifts A past its leading 1, sets HL = DE and goes to `leftN` for the N bits that
; remain. If none does, it returns the product in HL, with A = 0.

        ld      h,d
        ld      l,e
        add     a,a
        jr      c,left7
        add     a,a
        jr      c,left6
        add     a,a
        jr      c,left5
        add     a,a
        jr      c,left4
        add     a,a
        jr      c,left3
        add     a,a
        jr      c,left2
        add     a,a
        jr      c,left1
        add     a,a
        ret     c
        ld      h,a
        ld      l,a
        ret
