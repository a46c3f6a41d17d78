/* Formats that the compiler cannot read at the call still get every conversion that they use. */
#include <stdarg.h>
#include <stdio.h>

static const char *formats[] = {"%d|%-3s|\n", "%5.2d|%c\n"};
volatile int first = 0;

static void say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
}

int main(void) {
    printf("100%% %s %d%c", "plain", -7, '\n');
    say(formats[first], -5, "a");
    say(formats[first + 1], 7, 'z');
    char built[] = {'%', 'h' + first, 'd', ' ', '%', 'z' + first, 'u', '\n', 0};
    printf(built, -3, sizeof built);
    return 0;
}
