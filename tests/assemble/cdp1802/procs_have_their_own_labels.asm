        org 20f0h
        nop                                     ;= c4
        proc one
size:   equ stop-loop
loop:   lbr loop                                ;= c0 20 f1
stop:   ldi size                                ;= f8 03
        db (loop+300).1, low loop+1             ;= 22 f2
        endp
        proc two
        extrn one
loop:   lbr loop                                ;= c0 20 f8
        dw one+1                                ;= 20 f2
        endp
