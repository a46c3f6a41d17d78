; Float addition, subtraction and comparison. float_round.asm describes the unpacked form.

;! routine __fsub in de:hl ix:bc out de:hl changes a bc ix stack 2 pure
;! unit ___fsub
;! falls-into ___fadd
___fsub:
        ld      a,ixh
        xor     80h
        ld      ixh,a

; The operand with the larger exponent (C') goes in E:HL. The other goes in D:BC, and shifts down into A.
;! routine __fadd in de:hl ix:bc out de:hl changes a bc ix stack 2 pure
;! unit ___fadd
___fadd:
        ld      a,ixl
        rla
        ld      a,ixh
        rla
        exx
        ld      e,a
        exx
        ld      a,e
        rla
        ld      a,d
        rla
        exx
        ld      c,a
        sub     e
        jr      nc,ordered
        neg
        ld      b,c
        ld      c,e
        ld      e,b
        exx
        push    de
        ex      (sp),ix
        pop     de
        push    hl
        ld      h,b
        ld      l,c
        pop     bc
        exx
ordered:
        inc     c
        jr      z,special
        dec     c
        inc     e
        dec     e
        exx
        ex      af,af'                  ; S' is set for a subtraction, and A' has the sign
        ld      a,d
        xor     ixh
        ld      a,d
        ex      af,af'
        jr      z,subnormal
        cp      26
        ret     nc
        ld      d,ixl
        set     7,d
hidden: set     7,e
        cp      8
        jr      nc,far
        or      a
        jr      z,aligned
        ld      ixl,a
        xor     a
near:   srl     d
        rr      b
        rr      c
        rra
        dec     ixl
        jp      nz,near

aligned:
        ex      af,af'
        ld      ixl,a
        jp      m,subtract
        ex      af,af'
        add     hl,bc
        ld      b,a
        ld      a,e
        adc     a,d
        ld      e,a
finish: ld      d,ixl
        exx
        ld      a,c
        exx
        ld      c,a
        ld      a,b
        ld      b,0
        jp      nc,__float_normalise
        jp      __float_carry

far:    sub     7
        ld      ixl,a
        ld      a,c
        ld      c,b
        ld      b,d
        ld      d,0
        jr      count
sticky: srl     d
        rr      b
        rr      c
        rra
        jr      nc,count
        or      1
count:  dec     ixl
        jr      nz,sticky
        jr      aligned

subnormal:
        cp      26                      ; exponent 0 counts as 1, with no hidden bit
        ret     nc
        ld      d,ixl
        sub     1
        jr      nc,hidden
        xor     a
        exx
        inc     c
        exx
        jr      aligned

; The first operand is infinite or not a number, and so is the second if A is zero.
special:
        exx
        or      a
        jr      nz,first
        ld      a,ixl
        add     a,a
        or      b
        or      c
        jr      nz,nan
        ld      a,d
        xor     ixh
        jr      nz,nan
first:  ld      a,e
        add     a,a
        or      h
        or      l
        ret     z
nan:    jp      __float_nan

subtract:
        ex      af,af'
        neg
        sbc     hl,bc
        ld      b,a
        ld      a,e
        sbc     a,d
        ld      e,a
        jr      nc,finish
        xor     a                       ; only with equal exponents, so B is zero
        sub     l
        ld      l,a
        ld      a,b
        sbc     a,h
        ld      h,a
        ld      a,b
        sbc     a,e
        ld      e,a
        ld      a,ixl
        xor     80h
        ld      ixl,a
        jr      finish

; Gives 0 for equal, 1 for less, 2 for greater and 4 for unordered.
;! routine __fcompare in de:hl ix:bc out a stack 0 pure
;! unit ___fcompare
___fcompare:
        ld      a,h                     ; a magnitude above 7F800000 carries
        or      l
        add     a,0ffh
        ld      a,e
        adc     a,7fh
        ld      a,d
        set     7,a
        adc     a,0
        jr      c,unordered
        ld      a,b
        or      c
        add     a,0ffh
        ld      a,ixl
        adc     a,7fh
        ld      a,ixh
        set     7,a
        adc     a,0
        jr      c,unordered
        ld      a,d
        xor     ixh
        jp      m,opposite
        ld      a,d
        sub     ixh
        jr      nz,unequal
        ld      a,e
        sub     ixl
        jr      nz,unequal
        ld      a,h
        sub     b
        jr      nz,unequal
        ld      a,l
        sub     c
        ret     z
unequal:
        rra                             ; the carry is set for a smaller magnitude
        xor     d
        rla
        ld      a,2
        sbc     a,0
        ret
opposite:
        ld      a,d
        or      ixh
        add     a,a
        or      e
        or      h
        or      l
        or      ixl
        or      b
        or      c
        ret     z
        jr      unequal
unordered:
        ld      a,4
        ret
