; The dispatch table's routines that update a variable in place. Each points R8 at it; see elfc_access.asm.

#include ops_c.inc
#include elfc_operands.inc

        proc    vstor8
        operand r8
        br      __elfc_store_byte
        endp

        proc    lstor8
        slot    r8
        br      __elfc_store_byte
        endp

        proc    __elfc_store_byte
        inc     r7
        ldn     r7
        str     r8
        dec     r7
        br      __elfc_table
        endp

        proc    vstor16
        operand r8
        br      __elfc_store_word
        endp

        proc    lstor16
        slot    r8
        br      __elfc_store_word
        endp

        proc    __elfc_store_word
        inc     r7
        lda     r7
        str     r8
        inc     r8
        ldn     r7
        str     r8
        dec     r7
        dec     r7
        br      __elfc_table
        endp

        proc    vinc8
        operand r8
        br      __elfc_increment_byte
        endp

        proc    linc8
        slot    r8
        br      __elfc_increment_byte
        endp

        proc    pinc8
        copy    ra,r8
        br      __elfc_increment_byte
        endp

        proc    __elfc_increment_byte
        ldn     r8
        adi     1
        str     r8
        br      __elfc_table
        endp

        proc    vinc16
        operand r8
        br      __elfc_increment_word
        endp

        proc    linc16
        slot    r8
        br      __elfc_increment_word
        endp

        proc    pinc16
        copy    ra,r8
        br      __elfc_increment_word
        endp

        proc    __elfc_increment_word
        ldn     r8
        adi     1
        str     r8
        inc     r8
        ldn     r8
        adci    0
        str     r8
        br      __elfc_table
        endp

        proc    vdec8
        operand r8
        br      __elfc_decrement_byte
        endp

        proc    ldec8
        slot    r8
        br      __elfc_decrement_byte
        endp

        proc    pdec8
        copy    ra,r8
        br      __elfc_decrement_byte
        endp

        proc    __elfc_decrement_byte
        ldn     r8
        smi     1
        str     r8
        br      __elfc_table
        endp

        proc    vdec16
        operand r8
        br      __elfc_decrement_word
        endp

        proc    ldec16
        slot    r8
        br      __elfc_decrement_word
        endp

        proc    pdec16
        copy    ra,r8
        br      __elfc_decrement_word
        endp

        proc    __elfc_decrement_word
        ldn     r8
        smi     1
        str     r8
        inc     r8
        ldn     r8
        smbi    0
        str     r8
        br      __elfc_table
        endp

        proc    vpinc16
        operand r8
        br      __elfc_add_operand
        endp

        proc    lpinc16
        slot    r8
        br      __elfc_add_operand
        endp

        proc    pincptr
        copy    ra,r8
        br      __elfc_add_operand
        endp

        proc    __elfc_add_operand
        sex     r8
        lda     r3
        phi     rc
        lda     r3
        add
        str     r8
        inc     r8
        ghi     rc
        adc
        str     r8
        br      __elfc_table
        endp

        proc    vpdec16
        operand r8
        br      __elfc_subtract_operand
        endp

        proc    lpdec16
        slot    r8
        br      __elfc_subtract_operand
        endp

        proc    pdecptr
        copy    ra,r8
        br      __elfc_subtract_operand
        endp

        proc    __elfc_subtract_operand
        sex     r8
        lda     r3
        phi     rc
        lda     r3
        sd
        str     r8
        inc     r8
        ghi     rc
        sdb
        str     r8
        br      __elfc_table
        endp
