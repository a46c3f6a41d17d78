/* <assert.h>: run-time checks. It has no guard, since NDEBUG may change between inclusions. */
#include <stdio.h>

#undef assert
#ifdef NDEBUG
#define assert(condition) ((void)0)
#else
#define assert(condition) ((condition) ? (void)0 : __assert_failed(#condition, __FILE__, __LINE__, __func__))
#endif

#pragma elfc yielding on
#define static_assert _Static_assert
#pragma elfc yielding off

__attribute__((__noreturn__)) void __assert_failed(const char *, const char *, unsigned, const char *);
