// What system_elfos.c and system_host.c give the driver and main.c, besides the files and memory of job.h.
#include "job.h"

enum { FILE_ABSENT, FILE_REPLACEABLE, FILE_PROTECTED };

int fileState(const char *path);    // a directory counts as protected
int isValidPath(const char *path);  // the system allows its names, and its directory exists
void fileDelete(const char *path);
int fileRename(const char *path, const char *name);  // within its directory; 0 if it fails
void closeOutput(void);                              // the file that is being written, if there is one

void startPhase(void);  // finds the job, which is zeroed for the first phase
// Opens the compiler's own file, from which the phases are read, and gives its path.
void findExecutable(const char *command, char *path);
void checkMemory(void);
void runNext(int phase);  // once this one has ended; PHASE_COUNT for none
void endPhase(int status);
