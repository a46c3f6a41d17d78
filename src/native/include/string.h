#ifndef _STRING_H
#define _STRING_H
#include <stdlib.h>
void *memcpy(void*,void*,size_t),*memmove(void*,void*,size_t),*memset(void*,int,size_t);
int memcmp(void*,void*,size_t),strcmp(char*,char*),strncmp(char*,char*,size_t);
size_t strlen(char*),strnlen(char*,size_t);
char *strcpy(char*,char*),*strncpy(char*,char*,size_t),*strcat(char*,char*),*strncat(char*,char*,size_t);
char *strchr(char*,int),*strrchr(char*,int),*strstr(char*,char*),*strpbrk(char*,char*);
char *strtok(char*,char*),*strdup(char*);
size_t strspn(char*,char*),strcspn(char*,char*);
void *memchr(void*,int,size_t);
#endif
