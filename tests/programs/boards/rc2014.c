// A line is edited and echoed through the 6850.
#include "membership_card.c"
