// The steps of leaving a program. Each has a weak default, which the part of the library that needs it replaces.
#pragma once

void __run_exit_handlers(void);

// Returns the exit status, which becomes a failure if data could not be written.
int __close_files(int status);

void __signal_abort(void);

// Leaves without running the program's handlers, but loses nothing that it has written.
__attribute__((noreturn)) void __leave(int status);
