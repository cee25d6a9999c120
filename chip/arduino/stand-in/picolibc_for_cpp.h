// Debian's C++ headers are configured for newlib, where C++ sees neither of these functions. Some
// versions of picolibc declare them, so they are declared for all, and the headers are told so.

extern "C" int isinf(double), isnan(double);
#define _GLIBCXX_HAVE_OBSOLETE_ISINF 1
#define _GLIBCXX_HAVE_OBSOLETE_ISNAN 1
