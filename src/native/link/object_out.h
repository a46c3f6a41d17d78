// Writes the object of job.source, as job.draft. Call these in the order in which they stand here; bytes and
// references may be mixed.
enum { OWN_CODE, OWN_ZEROED, FIRST_IMPORT };
enum { WORD_BIG, WORD_LITTLE, HIGH_BYTE, LOW_BYTE };

void beginObject(unsigned size, unsigned zeroedSize, int wantsPage);
void objectExport(const char *name, int section, unsigned offset);
void objectImport(const char *name);  // which must stay valid; the n-th is the target FIRST_IMPORT + n
void objectDirective(const char *text);
void objectBytes(const unsigned char *bytes, unsigned count);
void objectReference(int form, unsigned target, unsigned addend);
void endObject(void);
