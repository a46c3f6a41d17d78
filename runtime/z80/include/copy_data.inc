; Start-up's copy of the initialised data from ROM.

        ld      bc,___data_size
        ld      a,b
        or      c
        jr      z,copied
        ld      hl,___data_load
        ld      de,___data_start
        ldir
copied:
