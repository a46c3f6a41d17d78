; The dispatch table's operators on ElfC's expression stack; see elfc_access.asm. Existing objects depend on their
; exact results, so a signed comparison takes the sign of the 16-bit difference, and a right shift is logical.

#include ops_c.inc
#include elfc_operands.inc

        proc    add16
        sex     r7
        inc     r7
        lda     r7
        inc     r7
        add
        stxd
        lda     r7
        inc     r7
        adc
        stxd
        dec     r7
        br      __elfc_table
        endp

        proc    sub16
        sex     r7
        inc     r7
        lda     r7
        inc     r7
        sd
        stxd
        lda     r7
        inc     r7
        sdb
        stxd
        dec     r7
        br      __elfc_table
        endp

        proc    and16
        sex     r7
        inc     r7
        lda     r7
        inc     r7
        and
        stxd
        lda     r7
        inc     r7
        and
        stxd
        dec     r7
        br      __elfc_table
        endp

        proc    or16
        sex     r7
        inc     r7
        lda     r7
        inc     r7
        or
        stxd
        lda     r7
        inc     r7
        or
        stxd
        dec     r7
        br      __elfc_table
        endp

        proc    xor16
        sex     r7
        inc     r7
        lda     r7
        inc     r7
        xor
        stxd
        lda     r7
        inc     r7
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
        sex     r7
        inc     r7
        lda     r7
        inc     r7
        xor
        str     r2
        dec     r7
        lda     r7
        inc     r7
        xor
        sex     r2
        or
        bz      true16
        br      false16
        endp

        proc    ne16
        sex     r7
        inc     r7
        lda     r7
        inc     r7
        xor
        str     r2
        dec     r7
        lda     r7
        inc     r7
        xor
        sex     r2
        or
        bz      false16
        br      true16
        endp

        proc    lt16
        sex     r7
        inc     r7
        lda     r7
        inc     r7
        sd
        dec     r7
        lda     r7
        inc     r7
        sdb
        shl
        bdf     true16
        br      false16
        endp

        proc    gte16
        sex     r7
        inc     r7
        lda     r7
        inc     r7
        sd
        dec     r7
        lda     r7
        inc     r7
        sdb
        shl
        bnf     true16
        br      false16
        endp

        proc    ult16
        sex     r7
        inc     r7
        lda     r7
        inc     r7
        sd
        dec     r7
        lda     r7
        inc     r7
        sdb
        bnf     true16
        br      false16
        endp

        proc    uge16
        sex     r7
        inc     r7
        lda     r7
        inc     r7
        sd
        dec     r7
        lda     r7
        inc     r7
        sdb
        bdf     true16
        br      false16
        endp

        proc    ugt16
        sex     r7
        inc     r7
        lda     r7
        inc     r7
        sm
        dec     r7
        lda     r7
        inc     r7
        smb
        bnf     true16
        br      false16
        endp

        proc    ule16
        sex     r7
        inc     r7
        lda     r7
        inc     r7
        sm
        dec     r7
        lda     r7
        inc     r7
        smb
        bdf     true16
        br      false16
        endp

        proc    gt16
        sex     r7
        inc     r7
        lda     r7
        inc     r7
        sd
        str     r2
        dec     r7
        lda     r7
        inc     r7
        sdb
        shl
        bdf     false16
        sex     r2
        or
        bz      false16
        br      true16
        endp

        proc    lte16
        sex     r7
        inc     r7
        lda     r7
        inc     r7
        sd
        str     r2
        dec     r7
        lda     r7
        inc     r7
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
        ghi     r8
        stxd
        glo     r8
        stxd
        ghi     rc
        stxd
        glo     rc
        stxd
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
        ghi     r8
        stxd
        glo     r8
        stxd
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
        glo     rc
        sdi     0
        plo     rc
        ghi     rc
        sdbi    0
        phi     rc
second: ghi     rc
        stxd
        glo     rc
        stxd
        ghi     rd
        shl
        bnf     __elfc_push_rd
        glo     rd
        sdi     0
        plo     rd
        ghi     rd
        sdbi    0
        phi     rd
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
        glo     rd
        sdi     0
        plo     rd
        ghi     rd
        sdbi    0
        phi     rd
        br      __elfc_push_rd
        endp

        proc    mod16
        inc     r7
        inc     r7
        br      dpush16
        endp
