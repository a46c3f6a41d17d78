// Signals. No system sends one, so they come from raise and abort alone.
#include <errno.h>
#include <signal.h>

#include "exit.h"

typedef void (*Handler)(int);

static Handler handlers[SIGTERM + 1];

static _Bool is_signal(int number) {
    if (number > 0 && number <= SIGTERM) return 1;
    errno = EINVAL;
    return 0;
}

Handler signal(int number, Handler handler) {
    if (!is_signal(number)) return SIG_ERR;
    Handler old = handlers[number];
    handlers[number] = handler;
    return old;
}

int raise(int number) {
    if (!is_signal(number)) return -1;
    Handler handler = handlers[number];
    if (handler == SIG_DFL) __leave(128 + number);
    if (handler != SIG_IGN) {
        handlers[number] = SIG_DFL;
        handler(number);
    }
    return 0;
}

void __signal_abort(void) {
    if (handlers[SIGABRT] != SIG_DFL) raise(SIGABRT);
}
