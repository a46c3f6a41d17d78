// The formats of ElfC's small library. The driver asks for __use_elfio under -M.
#include "print.h"

const char __use_elfio = 1;
const bool __elfio_hex = true;
