; The dispatch table's operators on ElfC's expression stack; see elfc_access.asm. Existing objects depend on their
; exact results, so a signed comparison takes the sign of the 16-bit difference, and a right shift is logical.

#include arithmetic.inc
#include elfc_operands.inc

        proc    add16
        lows
        add
        lowdone
        adc
        stxd
        dec     r7
        br      __elfc_table
        endp

        proc    sub16
        lows
        sd
        lowdone
        sdb
        stxd
        dec     r7
        br      __elfc_table
        endp

        proc    and16
        lows
        and
        lowdone
        and
        stxd
        dec     r7
        br      __elfc_table
        endp

        proc    or16
        lows
        or
        lowdone
        or
        stxd
        dec     r7
        br      __elfc_table
        endp

        proc    xor16
        lows
        xor
        lowdone
        xor
        stxd
        dec     r7
        br      __elfc_table
        endp

        proc    neg16
        inc     r7
        ldn     r7
        sdi     0
        str     r7
        inc     r7
        ldn     r7
        sdbi    0
        str     r7
        dec     r7
        dec     r7
        br      __elfc_return
        endp

        proc    inv16
        inc     r7
        ldn     r7
        xri     $ff
        str     r7
        inc     r7
        ldn     r7
        xri     $ff
        str     r7
        dec     r7
        dec     r7
        br      __elfc_return
        endp

        proc    true16
        sex     r7
        ldi     0
        stxd
        ldi     1
        stxd
        br      __elfc_table
        endp

        proc    false16
        sex     r7
        ldi     0
        stxd
        stxd
        br      __elfc_table
        endp

        proc    bool16
        sex     r7
        inc     r7
        lda     r7
        or
        bz      false16
        br      true16
        endp

        proc    not16
        sex     r7
        inc     r7
        lda     r7
        or
        bz      true16
        br      false16
        endp

        proc    eq16
        lows
        xor
        str     r2
        highs
        xor
        sex     r2
        or
        bz      true16
        br      false16
        endp

        proc    ne16
        lows
        xor
        str     r2
        highs
        xor
        sex     r2
        or
        bz      false16
        br      true16
        endp

        proc    lt16
        lows
        sd
        highs
        sdb
        shl
        bdf     true16
        br      false16
        endp

        proc    gte16
        lows
        sd
        highs
        sdb
        shl
        bnf     true16
        br      false16
        endp

        proc    ult16
        lows
        sd
        highs
        sdb
        bnf     true16
        br      false16
        endp

        proc    uge16
        lows
        sd
        highs
        sdb
        bdf     true16
        br      false16
        endp

        proc    ugt16
        lows
        sm
        highs
        smb
        bnf     true16
        br      false16
        endp

        proc    ule16
        lows
        sm
        highs
        smb
        bdf     true16
        br      false16
        endp

        proc    gt16
        lows
        sd
        str     r2
        highs
        sdb
        shl
        bdf     false16
        sex     r2
        or
        bz      false16
        br      true16
        endp

        proc    lte16
        lows
        sd
        str     r2
        highs
        sdb
        shl
        bdf     true16
        sex     r2
        or
        bz      true16
        br      false16
        endp

        proc    shl16
        take    rc
        take    r8
        ghi     rc
        bnz     false16
        glo     rc
        br      __elfc_shift_left
        endp

        proc    shr16
        take    rc
        take    r8
        ghi     rc
        bnz     false16
        glo     rc
        br      __elfc_shift_right
        endp

        proc    scltos2n
        take    r8
        lda     r3
        br      __elfc_shift_left
        endp

        proc    unscl2n
        take    r8
        lda     r3
        br      __elfc_shift_right
        endp

        proc    sclsos2n
        take    rc
        take    r8
        lda     r3
        bz      done
        plo     re
next:   shl16   r8
        dec     re
        glo     re
        bnz     next
done:   sex     r7
        push    r8
        push    rc
        br      __elfc_table
        endp

; Pushes R8 << D.
        proc    __elfc_shift_left
        bz      __elfc_push_r8
        plo     rc
next:   shl16   r8
        dec     rc
        glo     rc
        bnz     next
        br      __elfc_push_r8
        endp

        proc    __elfc_shift_right
        bz      __elfc_push_r8
        plo     rc
next:   shr16   r8
        dec     rc
        glo     rc
        bnz     next
        br      __elfc_push_r8
        endp

        proc    __elfc_push_r8
        sex     r7
        push    r8
        br      __elfc_table
        endp

        proc    mdsgn16
        take    rd
        take    rc
        sex     r7
        ghi     rd
        xor
        shl
        ldi     0
        phi     ra
        shlc
        plo     ra
        ghi     rc
        shl
        bnf     second
        negate16 rc
second: ghi     rc
        stxd
        glo     rc
        stxd
        ghi     rd
        shl
        bnf     __elfc_push_rd
        negate16 rd
        br      __elfc_push_rd
        endp

        proc    mul16
        take    rc
        take    rd
        sex     r2
        ldi     0
        plo     rf
        phi     rf
next:   shr16   rc
        bnf     shift
        addr16  rf,rd
shift:  shl16   rd
        glo     rc
        bnz     next
        ghi     rc
        bnz     next
        copy    rf,rd
        glo     ra
        br      __elfc_push_signed
        endp

        proc    div16
        take    rc
        take    rd
        sex     r2
        glo     ra
        plo     r8
        glo     rc
        bnz     divide
        ghi     rc
        bnz     divide
        copy    rd,ra
        br      false16
divide: ldi     0
        plo     ra
        phi     ra
        ldi     16
        plo     re
bit:    shl16   rd
        shlc16  ra
        glo     rc
        str     r2
        glo     ra
        sm
        plo     rf
        ghi     rc
        str     r2
        ghi     ra
        smb
        bnf     next
        phi     ra
        glo     rf
        plo     ra
        inc     rd
next:   dec     re
        glo     re
        bnz     bit
        glo     r8
        br      __elfc_push_signed
        endp

; Pushes RD, negated if bit 0 of D is set.
        proc    __elfc_push_signed
        shr
        bnf     __elfc_push_rd
        negate16 rd
        br      __elfc_push_rd
        endp

        proc    mod16
        inc     r7
        inc     r7
        br      dpush16
        endp
