/* Lets clang-cl read mingw's headers, which stand in for Microsoft's. They start up as for gcc, and our own code then
 * sees the compiler for what it is. */
#define __GNUC__ 4
#define __GNUC_MINOR__ 2
#define __GNUC_STDC_INLINE__ 1
#define __USE_MINGW_ANSI_STDIO 0
#define __INTRIN_H_
#include <_mingw.h>
#include <sys/types.h>
#undef __GNUC__
#undef __GNUC_MINOR__
#define __MINGW_IMPORT extern __declspec(dllimport)

/* Clang's intrin.h declares _setjmp as Microsoft does, and mingw otherwise. */
#define _INC_SETJMP
typedef int jmp_buf[64];

/* mingw has these, and Microsoft does not. Its sys/stat.h also brings io.h, and with that a function called tell. */
#include <string.h>
#define tell mingw_tell
#include <sys/stat.h>
#undef tell
#undef S_ISDIR
#undef S_ISREG
#undef PATH_MAX
#undef strcasecmp
#undef strncasecmp
#define ssize_t not_on_windows
#define strcasecmp not_on_windows
#define strncasecmp not_on_windows
#define strtok_r not_on_windows
