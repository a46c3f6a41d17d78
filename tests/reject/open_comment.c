/* 2:8: error: the comment has no closing */
int x; /* never closed
