; The dispatch table's routines that move data between ElfC's expression stack and memory. R7 points at the free byte
; below the top word's low byte. Each routine keeps every register that ElfC's own keeps, since inline assembly counts
; on that. A name starting with v takes an address as its operand, l a frame offset, and p the address in RA.

#include ops_c.inc
#include elfc_operands.inc

        proc    esmove
        sex     r3
        inc     r3
        glo     r7
        add
        plo     r7
        dec     r3
        ghi     r7
        adc
        phi     r7
        inc     r3
        inc     r3
        br      __elfc_check_limit
        endp

        proc    __elfc_check_limit
        glo     r7
        sdi     low es_min
        ghi     r7
        sdbi    high es_min
        br      __elfc_table
        endp

        proc    stkchk
        sex     r2
        glo     r7
        str     r2
        glo     rb
        xor
        bnz     differs
        ghi     r7
        str     r2
        ghi     rb
        xor
differs:
        adi     $ff
        br      __elfc_return
        endp

        proc    dpop16
        take    ra
        br      __elfc_table
        endp

        proc    dpush16
        sex     r7
        push    ra
        br      __elfc_table
        endp

        proc    dget16
        take    ra
        dec     r7
        dec     r7
        br      __elfc_table
        endp

        proc    psave
        br      dget16
        endp

        proc    dpop32
        take    rf
        br      dpop16
        endp

        proc    epush16
        lda     r3
        str     r7
        dec     r7
        br      epush8
        endp

        proc    epush8
        lda     r3
        str     r7
        dec     r7
        br      __elfc_table
        endp

        proc    swap16
        take    r8
        take    rd
        sex     r7
        push    r8
        br      __elfc_push_rd
        endp

        proc    __elfc_push_rd
        sex     r7
        push    rd
        br      __elfc_table
        endp

        proc    laddr16
        slot    rd
        br      __elfc_push_rd
        endp

        proc    vpush8
        operand r8
        ldn     r8
        br      __elfc_push_byte
        endp

        proc    lpush8
        slot    rd
        ldn     rd
        br      __elfc_push_byte
        endp

        proc    deref8
        take    rd
        ldn     rd
        br      __elfc_push_byte
        endp

; Pushes D, with its sign if the next operand is not zero.
        proc    __elfc_push_byte
        sex     r7
        str     r2
        shl
        lda     r3
        bz      high_byte
        ldi     0
        bnf     high_byte
        ldi     $ff
high_byte:
        stxd
        ldn     r2
        stxd
        br      __elfc_table
        endp

        proc    vpush16
        operand r8
        pushat  r8
        br      __elfc_table
        endp

        proc    lpush16
        slot    rd
        pushat  rd
        br      __elfc_table
        endp

        proc    deref16
        take    rd
        pushat  rd
        br      __elfc_table
        endp

        proc    lget16
        slot    r8
        lda     r8
        plo     ra
        ldn     r8
        phi     ra
        br      __elfc_table
        endp

        proc    lset16
        slot    r8
        glo     ra
        str     r8
        inc     r8
        ghi     ra
        str     r8
        br      __elfc_table
        endp

        proc    linit16
        slot    rd
        inc     rd
        lda     r3
        str     rd
        dec     rd
        lda     r3
        str     rd
        br      __elfc_table
        endp

        proc    vpop16
        operand r8
        inc     r7
        lda     r7
        str     r8
        inc     r8
        ldn     r7
        str     r8
        br      __elfc_table
        endp

        proc    pstor8
        inc     r7
        ldn     r7
        str     ra
        dec     r7
        br      __elfc_table
        endp

        proc    pstor16
        inc     r7
        lda     r7
        str     ra
        inc     ra
        ldn     r7
        str     ra
        dec     r7
        dec     r7
        br      __elfc_table
        endp

        proc    mcopy
        operand rc
        take    rd
        take    r8
        dec     r7
        dec     r7
        br      test
next:   lda     rd
        str     r8
        inc     r8
        dec     rc
test:   glo     rc
        bnz     next
        ghi     rc
        bnz     next
        br      __elfc_table
        endp

        proc    derefm
        operand rc
        take    r8
        sex     r2
        addr16  r8,rc
        sex     r7
        br      test
next:   dec     r8
        ldn     r8
        stxd
        dec     rc
test:   glo     rc
        bnz     next
        ghi     rc
        bnz     next
        br      __elfc_check_limit
        endp

        proc    fp1arg
        glo     rb
        adi     4
        plo     r8
        ghi     rb
        adci    0
        phi     r8
        sex     r7
        pushlong r8
        br      __elfc_return
        endp

        proc    fp2args
        glo     rb
        adi     4
        plo     r8
        ghi     rb
        adci    0
        phi     r8
        sex     r7
        pushlong r8
        glo     rb
        adi     8
        plo     r8
        ghi     rb
        adci    0
        phi     r8
        pushlong r8
        br      __elfc_table
        endp
