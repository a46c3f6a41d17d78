; The bytecode interpreter that starts every program. bytecode.h describes its instructions and fixed addresses.
; R9 is the instruction pointer, RA is A, RC is C, RB is the frame pointer, and R8 points at the stack limit.

.op "move","NN","8$2 A$1 9$2 B$1"                       ; first = second
.op "fetch","NN","4$2 A$1 4$2 B$1"                      ; first = the word at second, which advances
.op "index","NN","49 52 8$2 F4 A$1 9$2 7C 00 B$1"       ; first = second + the byte operand
.op "advance","NN","8$2 52 8$1 F4 A$1 9$2 52 9$1 74 B$1" ; first += second
.op "compare","NN","8$2 52 8$1 F7 9$2 52 9$1 77"        ; DF = first >= second
.op "exchange","NN","0$1 52 0$2 5$1 F0 5$2"             ; swap the bytes that they point at
.op "save","N","9$1 73 8$1 73"
.op "take","N","60 72 A$1 F0 B$1"
.op "flip","N","9$1 FB 80 B$1"
.op "double","N","8$1 FE A$1 9$1 7E B$1"
.op "halve","N","9$1 F6 B$1 8$1 76 A$1"
.op "negate","N","8$1 FD 00 A$1 9$1 7D 00 B$1"

        org 2000h
entry:  lbr start
        dw 0                    ; AT_MAIN
atstart:
        dw 0, 0, 0
limit:  db 0
args:   dw 0
lastd:  dw 0
        ds 130,0                ; the gaps

; The new stack is below the kernel's heap. Its top page is left free for interrupts while R2 is half written.
start:  ldi high args
        phi rd
        ldi low args
        plo rd
        glo ra
        str rd
        inc rd
        ghi ra
        str rd
        ldi 4
        phi rd
        ldi 68h
        plo rd
        ldn rd
        smi 1
        phi r2
        ldi 0ffh
        plo r2
        ldi high limit
        phi r8
        ldi low limit
        plo r8
        ldi high atstart
        phi r9
        ldi low atstart
        plo r9
        lbr jump

; An opcode is the low byte of its entry's address.
        org 2100h
        lbr bitor
        lbr bitxor
        lbr bitand
        lbr equal
        lbr unequal
        lbr less
        lbr greater
        lbr atmost
        lbr atleast
        lbr left
        lbr right
        lbr plus
        lbr minus
        lbr times
        lbr divide
        lbr modulo
        lbr bitor
        lbr bitxor
        lbr bitand
        lbr equal
        lbr unequal
        lbr uless
        lbr ugreater
        lbr uatmost
        lbr uatleast
        lbr left
        lbr uright
        lbr plus
        lbr minus
        lbr times
        lbr udivide
        lbr umodulo
        lbr abyte
        lbr aword
        lbr cbyte
        lbr cword
        lbr addbyte
        lbr addword
        lbr clocal
        lbr cpop
        lbr cmove
        lbr pusha
        lbr pushblock
        lbr address
        lbr loadlocal
        lbr loadglobal
        lbr loadword
        lbr loadbyte
        lbr storelocal
        lbr storeglobal
        lbr storeword
        lbr storebyte
        lbr tobyte
        lbr tosigned
        lbr iszero
        lbr jump
        lbr jumpzero
        lbr jumptrue
        lbr case
        lbr string
        lbr calldirect
        lbr callstacked
        lbr reverse
        lbr enter
        lbr leave
        lbr distance
        lbr copyup
        lbr copydown
        lbr fill
        lbr kernel
true:   ldi 1
byte:   plo ra
tobyte: ldi 0
        phi ra
next:   lda r9
        plo r3
false:  ldi 0
        plo ra
        phi ra
        lda r9
        plo r3

bitor:  glo rc
        str r2
        glo ra
        or
        plo ra
        ghi rc
        str r2
        ghi ra
        or
        phi ra
        lbr next
bitxor: glo rc
        str r2
        glo ra
        xor
        plo ra
        ghi rc
        str r2
        ghi ra
        xor
        phi ra
        lbr next
bitand: glo rc
        str r2
        glo ra
        and
        plo ra
        ghi rc
        str r2
        ghi ra
        and
        phi ra
        lbr next
plus:   glo rc
        str r2
        glo ra
        add
        plo ra
        ghi rc
        str r2
        ghi ra
        adc
        phi ra
        lbr next
minus:  glo rc
        str r2
        glo ra
        sm
        plo ra
        ghi rc
        str r2
        ghi ra
        smb
        phi ra
        lbr next
equal:  glo rc
        str r2
        glo ra
        xor
        lbnz false
        ghi rc
        str r2
        ghi ra
        xor
        lbnz false
        lbr true
unequal:
        glo rc
        str r2
        glo ra
        xor
        lbnz true
        ghi rc
        str r2
        ghi ra
        xor
        lbnz true
        lbr false
iszero: glo ra
        lbnz false
        ghi ra
        lbnz false
        lbr true

; Flipping both sign bits turns a signed comparison into an unsigned one.
less:   flip ra
        flip rc
uless:  compare ra,rc
        lbdf false
        lbr true
greater:
        flip ra
        flip rc
ugreater:
        compare rc,ra
        lbdf false
        lbr true
atmost: flip ra
        flip rc
uatmost:
        compare rc,ra
        lbnf false
        lbr true
atleast:
        flip ra
        flip rc
uatleast:
        compare ra,rc
        lbnf false
        lbr true

left:   glo rc
        smi 8
        lbnf left1
        plo rc
        glo ra
        phi ra
        ldi 0
        plo ra
left1:  glo rc
        lbz next
        dec rc
        double ra
        lbr left1
right:  ghi ra
        shl
        lbnf uright
right1: glo rc
        lbz next
        dec rc
        ghi ra
        shr
        ori 80h
        phi ra
        glo ra
        shrc
        plo ra
        lbr right1
uright: glo rc
        smi 8
        lbnf uright1
        plo rc
        ghi ra
        plo ra
        ldi 0
        phi ra
uright1:
        glo rc
        lbz next
        dec rc
        halve ra
        lbr uright1

times:  move rd,ra
        ldi 0
        plo ra
        phi ra
times1: halve rc
        lbnf times2
        glo rd
        str r2
        glo ra
        add
        plo ra
        ghi rd
        str r2
        ghi ra
        adc
        phi ra
times2: double rd
        glo rc
        lbnz times1
        ghi rc
        lbnz times1
        lbr next

; R7.0 is 1 if the remainder is wanted. Bit 7 of R7.1 is the sign of the result.
divide: ldi 0
        plo r7
        ghi rc
        str r2
        ghi ra
        xor
        lbr signs
modulo: ldi 1
        plo r7
        ghi ra
signs:  phi r7
        ghi ra
        shl
        lbnf signs1
        negate ra
signs1: ghi rc
        shl
        lbnf divide1
        negate rc
        lbr divide1
distance:
        compare ra,rc
        phi ra
        glo rc
        str r2
        glo ra
        lbdf distance1
        sm
        plo ra
        negate ra
        ldi 80h
        lbr distance2
distance1:
        sm
        plo ra
        ldi 0
distance2:
        phi r7
        ldi 0
        plo r7
        fetch rc,r9
        lbr divide1
umodulo:
        ldi 1
        lskp
udivide:
        ldi 0
        plo r7
        phi r7
divide1:
        ldi 0
        plo rd
        phi rd
        ldi 16
        plo rf
divide2:
        double ra
        glo rd
        shlc
        plo rd
        ghi rd
        shlc
        phi rd
        glo rc
        str r2
        glo rd
        sm
        phi rf
        ghi rc
        str r2
        ghi rd
        smb
        lbnf divide3
        phi rd
        ghi rf
        plo rd
        inc ra
divide3:
        dec rf
        glo rf
        lbnz divide2
        glo r7
        lbz divide4
        move ra,rd
divide4:
        ghi r7
        shl
        lbnf next
        negate ra
        lbr next

abyte:  lda r9
        lbr byte
aword:  fetch ra,r9
        lbr next
cbyte:  lda r9
        plo rc
        ldi 0
        phi rc
        lbr next
cword:  fetch rc,r9
        lbr next
addbyte:
        index ra,ra
        lbr next
addword:
        lda r9
        str r2
        glo ra
        add
        plo ra
        lda r9
        str r2
        ghi ra
        adc
        phi ra
        lbr next
clocal: index rd,rb
        fetch rc,rd
        lbr next
cpop:   move rc,ra
        take ra
        lbr next
cmove:  move rc,ra
        lbr next
pusha:  save ra
        lbr next
pushblock:
        fetch rc,r9
        advance ra,rc
pushblock1:
        dec ra
        ldn ra
        stxd
        dec rc
        glo rc
        lbnz pushblock1
        ghi rc
        lbnz pushblock1
        lbr next
address:
        lda r9
        str r2
        glo rb
        add
        plo ra
        lda r9
        str r2
        ghi rb
        adc
        phi ra
        lbr next
loadlocal:
        index rd,rb
        fetch ra,rd
        lbr next
loadglobal:
        fetch rd,r9
        fetch ra,rd
        lbr next
loadword:
        index rd,ra
        fetch ra,rd
        lbr next
loadbyte:
        index rd,ra
        ldn rd
        lbr byte
storelocal:
        index rd,rb
        glo ra
        str rd
        inc rd
        ghi ra
        str rd
        lbr next
storeglobal:
        fetch rd,r9
        glo ra
        str rd
        inc rd
        ghi ra
        str rd
        lbr next
storeword:
        take rd
        glo ra
        str rd
        inc rd
        ghi ra
        str rd
        lbr next
storebyte:
        take rd
        glo ra
        str rd
        lbr tobyte
tosigned:
        glo ra
        shl
        lbnf tobyte
        ldi 0ffh
        phi ra
        lbr next

jumpzero:
        glo ra
        lbnz stay
        ghi ra
        lbnz stay
jump:   lda r9
        str r2
        ldn r9
        phi r9
        ldx
        plo r9
        lbr next
jumptrue:
        glo ra
        lbnz jump
        ghi ra
        lbnz jump
stay:   inc r9
        inc r9
        lbr next
case:   lda r9
        str r2
        glo ra
        xor
        lbnz case1
        lda r9
        str r2
        ghi ra
        xor
        lbnz jump
        lbr stay
case1:  inc r9
        lbr jump
string: move ra,r9
        inc ra
        inc ra
        lbr jump

calldirect:
        fetch rd,r9
        save r9
        move r9,rd
        lbr next
callstacked:
        index rd,r2
        inc rd
        save r9
        fetch r9,rd
        lbr next
reverse:
        index rd,r2
        dec rd
        move rc,r2
        inc rc
reverse1:
        compare rc,rd
        lbdf next
        exchange rc,rd
        inc rc
        inc rd
        exchange rc,rd
        inc rc
        dec rd
        dec rd
        dec rd
        lbr reverse1

; R2 must be a valid stack after every instruction: its high byte changes first on the way down, and last on the way up.
enter:  save rb
        glo r2
        smi 191
        plo rb
        ghi r2
        smbi 0
        phi rb
        lda r9
        str r2
        glo r2
        sm
        plo rd
        lda r9
        str r2
        ghi r2
        smb
        lbnf overflow
        phi rd
        sex r8
        sm
        sex r2
        lbnf overflow
        ghi rd
        phi r2
        glo rd
        plo r2
        lbr next
leave:  glo rb
        adi 191
        plo r2
        ghi rb
        adci 0
        phi r2
        take rb
        take r9
        index r2,r2
        lbr next
overflow:
        sep r4
        dw 034bh
        db 'stack overflow',13,10,0
        ldi 134
        lbr 0303h

; These take the count in A, and leave the destination there.
copyup: move rc,ra
        take rf
        take ra
        move rd,ra
copyup1:
        glo rc
        lbnz copyup2
        ghi rc
        lbz next
copyup2:
        lda rf
        str rd
        inc rd
        dec rc
        lbr copyup1
copydown:
        move rc,ra
        take rf
        take ra
        move rd,ra
        advance rd,rc
        advance rf,rc
copydown1:
        glo rc
        lbnz copydown2
        ghi rc
        lbz next
copydown2:
        dec rf
        dec rd
        ldn rf
        str rd
        dec rc
        lbr copydown1
fill:   move rc,ra
        take rf
        take ra
        move rd,ra
fill1:  glo rc
        lbnz fill2
        ghi rc
        lbz next
fill2:  glo rf
        str rd
        inc rd
        dec rc
        lbr fill1

; Calls the kernel with an entry point, RD, RF, RC, R7 and D, and R8 = 0. Gives RC, or -1 if DF is set.
kernel: take r7
        take rc
        take rf
        take rd
        ldi high target
        phi r8
        ldi low target
        plo r8
        irx
        ldxa
        inc r8
        str r8
        dec r8
        ldx
        str r8
        save r9
        save rb
        ldi 0
        phi r8
        plo r8
        glo ra
        plo re
        sep r4
target: dw 0
        plo ra
        ldi high lastd
        phi r8
        ldi low lastd
        plo r8
        glo ra
        str r8
        ldi low limit
        plo r8
        take rb
        take r9
        move ra,rc
        lbnf next
        ldi 0ffh
        plo ra
        phi ra
        lbr next
        end entry
