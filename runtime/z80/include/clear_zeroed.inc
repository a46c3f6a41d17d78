; Start-up's loop that clears the zeroed data. It runs 2 bytes into free memory, so that it needs no test for an empty
; area.

#ifdef HAS_LARGE_BSS
; `push` is three times as quick. It stops 256 to 511 bytes above the start, which leaves a stack for any interrupt.
        ld      hl,0
        ld      d,h
        ld      e,l
        add     hl,sp
        ld      sp,___bss_end
        ld      bc,___bss_size-256
page:   ld      a,16
pushes: push    de
        push    de
        push    de
        push    de
        push    de
        push    de
        push    de
        push    de
        dec     a
        jr      nz,pushes
        djnz    page
        ld      sp,hl
        inc     b
#else
        ld      bc,___bss_size+1
#endif
        ld      hl,___bss_start
        ld      de,___bss_start+1
        ld      (hl),0
        ldir
