/* Banking by hand on the MSX, with the macros of megalinker. A module is a source file; see docs/msx.md. */
#ifndef __MEGALINKER_H
#define __MEGALINKER_H

#include <stdint.h>

#define __ML_WINDOW(w)                                                                     \
    extern volatile uint8_t __ML_current_segment_##w, __ML_address_##w;                    \
    static inline __attribute__((always_inline)) void __ml_restore_##w(uint8_t segment) {  \
        __ML_current_segment_##w = segment;                                                \
        __ML_address_##w = segment;                                                        \
    }                                                                                      \
    static inline __attribute__((always_inline)) uint8_t __ml_load_##w(uint8_t segment) {  \
        uint8_t earlier = __ML_current_segment_##w;                                        \
        __ml_restore_##w(segment);                                                         \
        return earlier;                                                                    \
    }
__ML_WINDOW(a)
__ML_WINDOW(b)
__ML_WINDOW(c)
__ML_WINDOW(d)

#define __ML_EXECUTE(W, module, ...)                            \
    do {                                                        \
        ML_REQUEST_##W(module);                                 \
        const uint8_t __earlier = ML_LOAD_MODULE_##W(module);   \
        { __VA_ARGS__; }                                        \
        ML_RESTORE_##W(__earlier);                              \
    } while (0)

#define ML_MOVE_SYMBOLS_TO(target, source) const uint8_t __at(0) __ML_MOVE_SYMBOLS_TO_##target##_FROM_##source

#define ML_REQUEST_A(module) extern const uint8_t __ML_SEGMENT_A_##module
#define ML_SEGMENT_A(module) ((uint8_t)(uintptr_t)&__ML_SEGMENT_A_##module)
#define ML_LOAD_SEGMENT_A(segment) __ml_load_a(segment)
#define ML_LOAD_MODULE_A(module) ML_LOAD_SEGMENT_A(ML_SEGMENT_A(module))
#define ML_RESTORE_A(segment) __ml_restore_a(segment)
#define ML_EXECUTE_A(module, ...) __ML_EXECUTE(A, module, __VA_ARGS__)

#define ML_REQUEST_B(module) extern const uint8_t __ML_SEGMENT_B_##module
#define ML_SEGMENT_B(module) ((uint8_t)(uintptr_t)&__ML_SEGMENT_B_##module)
#define ML_LOAD_SEGMENT_B(segment) __ml_load_b(segment)
#define ML_LOAD_MODULE_B(module) ML_LOAD_SEGMENT_B(ML_SEGMENT_B(module))
#define ML_RESTORE_B(segment) __ml_restore_b(segment)
#define ML_EXECUTE_B(module, ...) __ML_EXECUTE(B, module, __VA_ARGS__)

#define ML_REQUEST_C(module) extern const uint8_t __ML_SEGMENT_C_##module
#define ML_SEGMENT_C(module) ((uint8_t)(uintptr_t)&__ML_SEGMENT_C_##module)
#define ML_LOAD_SEGMENT_C(segment) __ml_load_c(segment)
#define ML_LOAD_MODULE_C(module) ML_LOAD_SEGMENT_C(ML_SEGMENT_C(module))
#define ML_RESTORE_C(segment) __ml_restore_c(segment)
#define ML_EXECUTE_C(module, ...) __ML_EXECUTE(C, module, __VA_ARGS__)

#define ML_REQUEST_D(module) extern const uint8_t __ML_SEGMENT_D_##module
#define ML_SEGMENT_D(module) ((uint8_t)(uintptr_t)&__ML_SEGMENT_D_##module)
#define ML_LOAD_SEGMENT_D(segment) __ml_load_d(segment)
#define ML_LOAD_MODULE_D(module) ML_LOAD_SEGMENT_D(ML_SEGMENT_D(module))
#define ML_RESTORE_D(segment) __ml_restore_d(segment)
#define ML_EXECUTE_D(module, ...) __ML_EXECUTE(D, module, __VA_ARGS__)

#endif
