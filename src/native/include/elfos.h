#ifndef _ELFOS_H
#define _ELFOS_H
// The kernel's file calls, as the cross-compiler's runtime has them. Open, close, seek and delete give 1 if they fail.
struct __kernel_file { unsigned char bytes[22]; };
int __elfos_open(struct __kernel_file*,char*,int),__elfos_close(struct __kernel_file*),__elfos_delete(char*);
int __elfos_read(struct __kernel_file*,void*,unsigned),__elfos_write(struct __kernel_file*,void*,unsigned);
int __elfos_seek(struct __kernel_file*,unsigned);
#endif
