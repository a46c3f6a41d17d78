; The bytecode interpreter. common/bytecode.h describes its instructions.
;
; To other code, a function in bytecode is one of ElfC's: it is called through SCRT, finds its arguments on R7's stack,
; keeps R7, R9 and RB, and leaves its result in RA. Within it:
;
;   R6  the instruction pointer, which SCRT keeps    R7  the stack, and X; M(R7) is a scratch byte
;   RA  A                                            RB  the frame pointer: ElfC's, less BIAS
;   RC  C                                            R2  return addresses and the callers' frame pointers

BIAS:   equ     191                                     ; FRAME_BIAS - 1, since ElfC's frame starts at RB + 1

.op "move","NN","8$2 A$1 9$2 B$1"                       ; first = second
.op "fetch","NN","4$2 A$1 4$2 B$1"                      ; first = the word at second, which advances
.op "index","NN","46 57 8$2 F4 A$1 9$2 7C 00 B$1"       ; first = second + the byte operand
.op "offset","NN","46 57 8$2 F4 A$1 46 57 9$2 74 B$1"   ; first = second + the word operand
.op "advance","NN","8$2 57 8$1 F4 A$1 9$2 57 9$1 74 B$1" ; first += second
.op "raise","NN","8$2 FC BF A$1 9$2 7C 00 B$1"          ; first = second + BIAS
.op "lower","NN","8$2 FF BF A$1 9$2 7F 00 B$1"          ; first = second - BIAS
.op "compare","NN","8$2 57 8$1 F7 9$2 57 9$1 77"        ; DF = first >= second, without signs
.op "order","NN","8$2 57 8$1 F7 9$2 FB 80 57 9$1 FB 80 77" ; the same with signs
.op "member","N","46 57 8B F4 AD 9B 7C 00 BD 46 57 4D F4 A$1 0D 7C 00 B$1" ; a local pointer + the second operand
.op "put","N","8A 5$1 1$1 9A 5$1"                       ; the word at the register = A
.op "save","N","9$1 73 8$1 73"
.op "take","N","60 72 A$1 F0 B$1"
.op "double","N","8$1 FE A$1 9$1 7E B$1"
.op "point","NW","F8 L2 A$1 F8 H2 B$1"
.op "within","NW","F8 L2 AD F8 H2 BD 0D 57 9$1 F7"      ; DF = the register is not below the page that the byte holds
.op "next","","46 A3"                                   ; goes to an opcode of the same page

        proc    __interpreter
;! align 256
        public  __bytecode1
        public  __bytecode1_resume
        extrn   C__expression_floor
        extrn   C__return_floor
        extrn   C__mul16
        extrn   C__udivmod16
        extrn   C__sdivmod16
        extrn   __out_of_stack

; An opcode is the low byte of its place in this page.
        lbr     bitor
        lbr     bitxor
        lbr     bitand
        lbr     ifeq
        lbr     ifne
        lbr     iflt
        lbr     ifgt
        lbr     ifle
        lbr     ifge
        lbr     left
        lbr     right
        lbr     plus
        lbr     minus
        lbr     times
        lbr     divide
        lbr     modulo
        lbr     ifbelow
        lbr     ifabove
        lbr     ifnotabove
        lbr     ifnotbelow
        lbr     uright
        lbr     ifeqbyte
        lbr     ifnebyte
        lbr     ifzero
        lbr     iftrue
        lbr     addbyte
        lbr     addword
        lbr     addlocal
        lbr     addframe
        lbr     andbyte
        lbr     tosigned
        lbr     loadword
        lbr     loadbyte
        lbr     storeword
        lbr     storebyte
        lbr     aglobal
        lbr     aglobalbyte
        lbr     storeglobal
        lbr     storeglobalbyte
        lbr     amember
        lbr     amemberbyte
        lbr     cglobal
        lbr     alocalbyte
        lbr     storelocalbyte
        lbr     steplocal
        lbr     popunder
        lbr     calldirect
        lbr     pushcall
        lbr     leave
        lbr     rare

; The commonest instructions fill the rest of the page, where they need no jumps.
alocal: index   rd,rb
        fetch   ra,rd
        next
clocal: index   rd,rb
        fetch   rc,rd
        next
storelocal:
        index   rd,rb
        put     rd
        next
abyte:  lda     r6
byte:   plo     ra
tobyte: ldi     0
        phi     ra
done:   next
aword:  fetch   ra,r6
        next
cbyte:  lda     r6
        plo     rc
        ldi     0
        phi     rc
        next
cword:  fetch   rc,r6
        next
pusha:  save    ra
        next
popc:   take    rc
        next
twice:  double  ra
        next
jump:   lda     r6
        str     r7
        ldn     r6
        phi     r6
        ldx
        plo     r6
        next
stay:   inc     r6
        inc     r6
        next
exit:   sep     r5                      ; goes on in machine code, at R6

; The second page starts with the rare instructions.
        lbr     udivide
        lbr     umodulo
        lbr     halfdistance
        lbr     pushblock
        lbr     copyblock
        lbr     clearblock
        lbr     switch
        lbr     calla
        lbr     dropword
        lbr     machinecode
rare:   next

bitor:  glo     rc
        str     r7
        glo     ra
        or
        plo     ra
        ghi     rc
        str     r7
        ghi     ra
        or
        phi     ra
        lbr     done
bitxor: glo     rc
        str     r7
        glo     ra
        xor
        plo     ra
        ghi     rc
        str     r7
        ghi     ra
        xor
        phi     ra
        lbr     done
bitand: glo     rc
        str     r7
        glo     ra
        and
        plo     ra
        ghi     rc
        str     r7
        ghi     ra
        and
        phi     ra
        lbr     done
andbyte:
        lda     r6
        str     r7
        glo     ra
        and
        lbr     byte
plus:   advance ra,rc
        lbr     done
addbyte:
        index   ra,ra
        lbr     done
addword:
        offset  ra,ra
        lbr     done
addlocal:
        index   rd,rb
        sex     rd
        glo     ra
        add
        plo     ra
        inc     rd
        ghi     ra
        adc
        phi     ra
        sex     r7
        lbr     done
addframe:
        advance ra,rb
        lbr     done
minus:  glo     rc
        str     r7
        glo     ra
        sm
        plo     ra
        ghi     rc
        str     r7
        ghi     ra
        smb
        phi     ra
        lbr     done
halfdistance:
        glo     rc
        str     r7
        glo     ra
        sm
        plo     ra
        ghi     rc
        str     r7
        ghi     ra
        smb
        shrc
        xri     80h                     ; the borrow is the sign
        phi     ra
        glo     ra
        shrc
        plo     ra
        lbr     done
tosigned:
        glo     ra
        shl
        lbnf    tobyte
        ldi     0ffh
        phi     ra
        lbr     done

; The jumps leave A as it is.
ifzero: glo     ra
        lbnz    stay
        ghi     ra
        lbz     jump
        lbr     stay
iftrue: glo     ra
        lbnz    jump
        ghi     ra
        lbnz    jump
        lbr     stay
ifeqbyte:
        glo     ra
        str     r7
        lda     r6
        xor
        lbnz    stay
        ghi     ra
        lbz     jump
        lbr     stay
ifnebyte:
        glo     ra
        str     r7
        lda     r6
        xor
        lbnz    jump
        ghi     ra
        lbnz    jump
        lbr     stay
ifeq:   glo     rc
        str     r7
        glo     ra
        xor
        lbnz    stay
        ghi     rc
        str     r7
        ghi     ra
        xor
        lbz     jump
        lbr     stay
ifne:   glo     rc
        str     r7
        glo     ra
        xor
        lbnz    jump
        ghi     rc
        str     r7
        ghi     ra
        xor
        lbnz    jump
        lbr     stay
iflt:   order   ra,rc
        lbnf    jump
        lbr     stay
ifgt:   order   rc,ra
        lbnf    jump
        lbr     stay
ifle:   order   rc,ra
        lbdf    jump
        lbr     stay
ifge:   order   ra,rc
        lbdf    jump
        lbr     stay
ifbelow:
        compare ra,rc
        lbnf    jump
        lbr     stay
ifabove:
        compare rc,ra
        lbnf    jump
        lbr     stay
ifnotabove:
        compare rc,ra
        lbdf    jump
        lbr     stay
ifnotbelow:
        compare ra,rc
        lbdf    jump
        lbr     stay

; The low byte of A waits at M(R7), and the count of cases in RC.0.
switch: lda     r6
        plo     rc
        glo     ra
        str     r7
switch2:
        lda     r6
        xor
        lbz     switch4
        inc     r6
switch3:
        inc     r6
        inc     r6
        dec     rc
        glo     rc
        lbnz    switch2
        lbr     done
switch4:
        ghi     ra
        str     r7
        lda     r6
        xor
        lbz     jump
        glo     ra
        str     r7
        lbr     switch3

left:   glo     rc
        smi     8
        lbnf    left2
        plo     rc
        glo     ra
        phi     ra
        ldi     0
        plo     ra
left2:  glo     rc
        lbz     done
left1:  double  ra
        dec     rc
        glo     rc
        lbnz    left1
        lbr     done
right:  ghi     ra
        shl
        lbnf    uright
right1: glo     rc
        lbz     done
        dec     rc
        ghi     ra
        shr
        ori     80h
        phi     ra
        glo     ra
        shrc
        plo     ra
        lbr     right1
uright: glo     rc
        smi     8
        lbnf    uright2
        plo     rc
        ghi     ra
        plo     ra
        ldi     0
        phi     ra
uright2:
        glo     rc
        lbz     done
uright1:
        ghi     ra
        shr
        phi     ra
        glo     ra
        shrc
        plo     ra
        dec     rc
        glo     rc
        lbnz    uright1
        lbr     done

; The runtime's routines do these. Division leaves its remainder in RB, so R8 keeps the frame pointer.
times:  point   rf,C__mul16
        sex     r2
        sep     rf
        sex     r7
        lbr     done
divide: point   rf,C__sdivmod16
        lbr     divide1
udivide:
        point   rf,C__udivmod16
divide1:
        move    r8,rb
        sex     r2
        sep     rf
divide2:
        sex     r7
        move    rb,r8
        lbr     done
modulo: point   rf,C__sdivmod16
        lbr     modulo1
umodulo:
        point   rf,C__udivmod16
modulo1:
        move    r8,rb
        sex     r2
        sep     rf
        move    ra,rb
        lbr     divide2

loadword:
        offset  rd,ra
        fetch   ra,rd
        lbr     done
loadbyte:
        offset  rd,ra
        ldn     rd
        lbr     byte
storeword:
        offset  rd,rc
        put     rd
        lbr     done
storebyte:
        offset  rd,rc
        glo     ra
        str     rd
        lbr     done
aglobal:
        fetch   rd,r6
        fetch   ra,rd
        lbr     done
aglobalbyte:
        fetch   rd,r6
        ldn     rd
        lbr     byte
storeglobalbyte:
        fetch   rd,r6
        glo     ra
        str     rd
        lbr     done
amember:
        member  rf
        fetch   ra,rf
        lbr     done
amemberbyte:
        member  rf
        ldn     rf
        lbr     byte
cglobal:
        fetch   rd,r6
        fetch   rc,rd
        lbr     done
storeglobal:
        fetch   rd,r6
        put     rd
        lbr     done
alocalbyte:
        index   rd,rb
        ldn     rd
        lbr     byte
storelocalbyte:
        index   rd,rb
        glo     ra
        str     rd
        lbr     done
steplocal:
        index   rd,rb
        sex     rd
        lda     r6
        add
        str     rd
        plo     ra
        inc     rd
        lda     r6
        adc
        str     rd
        phi     ra
        sex     r7
        lbr     done
popunder:
        move    rc,ra
        take    ra
        lbr     done

; A block is never empty.
pushblock:
        fetch   rc,r6
        compare r7,rc
        lbnf    overflow
        phi     rf
        within  rf,C__expression_floor
        lbnf    overflow
        advance ra,rc
pushblock1:
        dec     ra
        ldn     ra
        stxd
        dec     rc
        glo     rc
        lbnz    pushblock1
        ghi     rc
        lbnz    pushblock1
        lbr     done
dropword:
        offset  rd,r7
        move    r7,rd
        lbr     done
copyblock:
        fetch   rf,r6
        move    rd,ra
        move    ra,rc
copyblock1:
        lda     rd
        str     rc
        inc     rc
        dec     rf
        glo     rf
        lbnz    copyblock1
        ghi     rf
        lbnz    copyblock1
        lbr     done
clearblock:
        fetch   rf,r6
clearblock1:
        ldi     0
        str     ra
        inc     ra
        dec     rf
        glo     rf
        lbnz    clearblock1
        ghi     rf
        lbnz    clearblock1
        lbr     done

; The callee's address is in A. One that starts with a call of __bytecode1 is entered without SCRT.
pushcall:
        save    ra
calldirect:
        fetch   ra,r6
calla:  move    rd,ra
        sex     r2
        lda     rd
        xri     0d4h
        lbnz    foreign
        lda     rd
        xri     high __bytecode1
        lbnz    foreign
        lda     rd
        xri     low __bytecode1
        lbnz    foreign
        save    r6
        move    r6,rd
enter:  save    rb
        sex     r7
        lower   rb,r7
        within  r2,C__return_floor
        lbnf    overflow
        lda     r6
        str     r7
        glo     r7
        sm
        plo     rd
        lda     r6
        str     r7
        ghi     r7
        smb
        lbnf    overflow
        phi     r7
        glo     rd
        plo     r7
        within  r7,C__expression_floor
        lbdf    done
overflow:
        sex     r2
        lbr     __out_of_stack

foreign:
        point   rd,callee
        ghi     ra
        str     rd
        inc     rd
        glo     ra
        str     rd
        sep     r4
callee: dw      0
        lbr     drop
leave:  raise   r7,rb
        inc     r2
        fetch   rb,r2
        lda     r2
        plo     r6
        ldn     r2
        phi     r6
drop:   sex     r7
        lda     r6
        lbz     done                    ; with no arguments, M(R7) may be the end of a struct result
        str     r7
        glo     r7
        add
        plo     r7
        lbnf    done
        ghi     r7
        adi     1
        phi     r7
        lbr     done

; Machine code has called a function, which has called this. It will return to bytecode that undoes both calls.
__bytecode1:
        ldi     high returned
        stxd
        ldi     low returned
        stxd
        lbr     enter
returned:
        db      0, low exit
        sep     r5

machinecode:
        raise   rb,rb
        sex     r2
        save    r6
        sep     r5
__bytecode1_resume:
        inc     r2
        inc     r2
        lower   rb,rb
        point   r9,2101h
        sex     r7
        lbr     done
        endp
