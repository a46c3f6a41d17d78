/* Conditions use 64 bits and skip what they need not evaluate; skipped lines may hold anything. */
#define HAS defined(HAS) && !defined UNKNOWN
#if -1 > 0u && -1 < 0 && 1 << 40 > 0 && -8 >> 1 == -4 && '\377' == 255 && (0 ? 1 / 0 : 2) == 2 && (1 || 1 % 0)
#define A yes
#endif
#if 0
don't "stop
#nonsense
#if 1 / 0
#else
#endif
#elif HAS && UNKNOWN == 0
#define B yes
#elif 1 / 0
#else
#define B no
#endif
#if __has_include("conditionals.c") && !__has_include(<absent.h>)
%:define C ye\
s
#endif
#pragma push_macro("A")
#undef A
A => A
_Pragma("pop_macro(\"A\")")
A B C => yes yes yes
#line 100 "other.c"
__LINE__ __FILE__ __COUNTER__ __COUNTER__ => 100 "other.c" 0 1
