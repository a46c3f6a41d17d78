#ifndef _CTYPE_H
#define _CTYPE_H
int isalpha(int),isalnum(int),iscntrl(int),isdigit(int),isgraph(int),islower(int),isprint(int);
int ispunct(int),isspace(int),isupper(int),isxdigit(int),tolower(int),toupper(int);
#endif
