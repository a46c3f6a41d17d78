;! export _twice, _join, _call_back, _message
_twice:
        add     hl,hl
        ex      de,hl
        ret

; The high word is already in HL. The caller removes the rest, because the result has 32 bits.
_join:
        ld      iy,3
        add     iy,sp
        ld      e,(iy+0)
        ld      d,(iy+1)
        ret

; Adds IX to the result, to show that the callee kept it.
_call_back:
        push    ix
        ld      ix,4
        ld      a,3
        push    af
        inc     sp
        ld      hl,100
        ld      de,30
        call    _combine
        add     ix,de
        push    ix
        pop     de
        pop     ix
        ret

_message:
        db      "from assembly",0
