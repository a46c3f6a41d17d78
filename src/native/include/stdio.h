#ifndef _STDIO_H
#define _STDIO_H
#include <stdlib.h>
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#define EOF (-1)
typedef struct __file FILE;
extern FILE *stdin,*stdout,*stderr;
FILE *fopen(char*,char*);
int fclose(FILE*),fflush(FILE*),feof(FILE*),ferror(FILE*),remove(char*);
int fgetc(FILE*),getchar(void),ungetc(int,FILE*),fputc(int,FILE*),putchar(int);
int fputs(char*,FILE*),puts(char*);
char *fgets(char*,int,FILE*);
size_t fread(void*,size_t,size_t,FILE*),fwrite(void*,size_t,size_t,FILE*);
int printf(char*,...),fprintf(FILE*,char*,...),sprintf(char*,char*,...);
int vprintf(char*,int*),vfprintf(FILE*,char*,int*),vsprintf(char*,char*,int*);
int scanf(char*,...),fscanf(FILE*,char*,...),sscanf(char*,char*,...);
int fseek(FILE*,int,int),ftell(FILE*);
void rewind(FILE*),clearerr(FILE*);
#define getc fgetc
#define putc fputc
#endif
