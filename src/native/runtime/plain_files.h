// Files without buffers or a heap, and all the free memory: what the compiler itself needs of the system.
// The library has them, so that the compiler finds them when it links itself. A file is 542 bytes.
enum { PLAIN_DONE, PLAIN_FAILED, PLAIN_DISK_FULL };

int __plain_is_valid(const char *path);
int __plain_open(void *file, const char *path);  // 0 if it fails
int __plain_is_protected(void *file);
int __plain_read(void *file, void *to, unsigned count);  // negative if it fails
void __plain_delete(const char *path);
int __plain_rename(const char *path, const char *name);  // 0 if it fails

// These give one of the three results.
int __plain_create(void *file, const char *path, int isExecutable);
int __plain_write(void *file, const void *from, unsigned count);  // at the end of the file
int __plain_seek(void *file, unsigned high, unsigned low);
int __plain_close(void *file);

char *__take_memory(unsigned stackBytes, char **end);
