#ifndef _STDLIB_H
#define _STDLIB_H
#define NULL ((void*)0)
typedef unsigned size_t;
#define RAND_MAX 32767
#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
void *malloc(size_t),*calloc(size_t,size_t),*realloc(void*,size_t),free(void*),exit(int);
int abs(int),atoi(char*),rand(void);
void srand(unsigned);
#endif
