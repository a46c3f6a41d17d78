        org 0
        ld a,256                                ;? 14: error: 256 does not fit in a byte
        ld a,(ix+128)                           ;? 17: error: the displacement must be
        ld ixh,h                                ;? 9: error: the Z80 has no instruction 'ld ixh,h'
        jr po,$                                 ;? 15: error: the Z80 has no instruction 'jr po,
        bit 8,a                                 ;? 13: error: the Z80 has no instruction 'bit 8,a'
        jr 1000                                 ;? 12: error: the relative jump's target is out of range
        db 300                                  ;? 12: error: 300 does not fit in a byte
