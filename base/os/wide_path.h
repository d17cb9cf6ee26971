/* For the Windows halves of this folder. Windows takes paths as UTF-16, and the project holds them as UTF-8. */
#ifndef BASE_OS_WIDE_PATH_H
#define BASE_OS_WIDE_PATH_H

#include "base/os/path.h"

#ifdef _WIN32

#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#include <windows.h>

/* Each is false, with errno set, if the path is not valid or does not fit. */
bool os_path_widen(const char *path, wchar_t wide[OS_PATH_SIZE]);
bool os_path_narrow(const wchar_t *wide, char path[OS_PATH_SIZE]);

/* Sets errno from Windows' last error, and returns false. */
bool os_windows_failed(void);

/* Windows' own words for an error, in UTF-8. */
void os_windows_reason(DWORD code, char *text, size_t capacity);

bool os_handle_identity(HANDLE handle, os_identity *identity);

#endif

#endif
