        db 'a,b;c', "it's", {"'{                ;= 61 2c 62 3b 63 69 74 27 73 22 27
        dw 'ab', 'c'                            ;= 61 62 00 63
.endian=little
        dw $1234                                ;= 34 12
