        dw after                                ;= 00 04
.suppress
        dw 1
after:
