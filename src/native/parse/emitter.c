// The part of the second phase that knows the bytecode. It is compiled apart from parse.c, so that the compiler has
// room for the names of each.
// clang-format off
#include "job.h"
#include "basics.h"
#include "bytecode.h"
#include "code.h"
#include "tokens.h"
#include "emitter.h"
#include "writer.c"
#include "emit.c"
#include "shapes.c"
#include "generate.c"
// clang-format on
