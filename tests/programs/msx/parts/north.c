const char north_name[6000] = "north";
int visit_south(void) __nonbanked;
int north_walk(void) { return visit_south() + north_name[0]; }
