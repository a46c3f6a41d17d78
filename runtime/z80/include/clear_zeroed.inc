; Start-up's loop that clears the zeroed data. It runs 2 bytes into free memory, so that it needs no test for an empty
; area.

        ld      hl,___bss_start
        ld      de,___bss_start+1
        ld      bc,___bss_size+1
        ld      (hl),0
        ldir
