// The memory that stays while the phases are read over one another. loader.asm has the same numbers.
#include "job.h"

enum {
    // The loader's page, which join.c completes.
    AT_DIRECTORY = 0xD0,  // an entry for each phase
    AT_STAMP = 0xF8,      // two bytes, which tell this executable from others
    AT_NEXT = 0xFA,       // where the entry of the next phase is, or 0
    AT_HAS_STARTED = 0xFB,
    LOADER_BYTES = 0x100,
    RESIDENT_BYTES = 1440,  // with the executable's File and the job

    // In an entry. The numbers are big-endian.
    ENTRY_POSITION = 0,  // three bytes
    ENTRY_SIZE = 3,
    ENTRY_START = 5,
    ENTRY_TOP_PAGE = 7,  // the first that the phase does not need
    ENTRY_BYTES = 8,

    HEADER_BYTES = 6,  // of an executable: its address, size and start
    ORIGIN = 0x2000,
    LOADER_PAGE_AT = 0x2002  // the loader tells a phase its page there, in place of the date that `ver` prints
};

typedef struct {
    unsigned char loader[LOADER_BYTES];
    File executable;
    Job state;
} Resident;
typedef char residentFits[sizeof(Resident) <= RESIDENT_BYTES ? 1 : -1];

extern Resident *resident;
