        org 2000h
start:  br over                                 ;= 30 06
        dw $, $                                 ;= 20 02 20 02
over:   LDI Later.1                             ;= f8 20
        glo RA                                  ;= 8a
        ds 2                                    ;= 00 00
later:  lbr start                               ;= c0 20 00
        ds 100
        end start
