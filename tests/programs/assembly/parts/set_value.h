/* Gives each file a static and a label of the same name. */
static unsigned char value;

#ifdef __CDP1802__
#define SET_VALUE(number) asm("here: load rf,Cvalue\n ldi " number "\n str rf")
#else
#define SET_VALUE(number) asm("here: ld a," number "\n ld (_value),a")
#endif
