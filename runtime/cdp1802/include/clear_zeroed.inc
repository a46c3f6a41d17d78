; Start-up's loop that clears the zeroed data, downwards. It begins up to 8 bytes into free memory, so that it needs
; no test for an empty area and can work in whole groups.

#ifdef FOR_SPEED
        ldi     high (C__bss_end-1)
        phi     rf
        ldi     low (C__bss_end-1)
        plo     rf
align:  inc     rf
        glo     rf
        xri     low (C__bss_start-1)
        ani     7
        bnz     align
#else
        ldi     high C__bss_end
        phi     rf
        ldi     low C__bss_end
        plo     rf
#endif
        sex     rf
clear:  ldi     0
        stxd
#ifdef FOR_SPEED
        stxd
        stxd
        stxd
        stxd
        stxd
        stxd
        stxd
#endif
        glo     rf
        xri     low (C__bss_start-1)
        bnz     clear
        ghi     rf
        xri     high (C__bss_start-1)
        bnz     clear
        sex     r2
