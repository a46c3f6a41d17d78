static int shared = 42;

#ifdef __CDP1802__
#pragma public Cshared
#else
#pragma public _shared
#endif
