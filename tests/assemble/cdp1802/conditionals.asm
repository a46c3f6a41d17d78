#define WIDTH 2*Height
#define HEIGHT 3
#if defined(width) && (WIDTH = 6)
        db width, 'WIDTH'                       ;= 06 57 49 44 54 48
#elif 1
        db 0
#else
#error never
#endif
#undef WIDTH
#ifdef WIDTH
#if not an expression
#endif
#else
        db 1                                    ;= 01
#endif
