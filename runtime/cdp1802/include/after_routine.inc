; Where an arithmetic routine goes on, with P = 3, after another one has returned to it. It ends in `__resume_caller`.

#ifdef __PIXIE__
        load    rf,on_rf                ; where the linker expects this file's branches to be
        sep     rf
on_rf:
#endif
