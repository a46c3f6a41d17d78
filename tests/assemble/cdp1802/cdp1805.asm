.1805
        rldi r5, $1234                          ;= 68 c5 12 34
        rldi r6                                 ;= 68 c6
        sret r4                                 ;= 68 94
        dadi 1                                  ;= 68 fc 01
