// The type that the 64-bit helpers work on.
#pragma once

typedef unsigned long long __u64;
