#ifndef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700
#endif

#include "base/os/program/typing.h"

#include "base/os/wide_path.h"

#ifdef _WIN32

#include <conio.h>

os_typing os_read_typed(char *byte)
{
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    DWORD size = 0;
    if (GetFileType(input) == FILE_TYPE_CHAR) {
        if (!_kbhit()) {
            return OS_NOTHING_TYPED;
        }
        int key = _getche();
        *byte = (char)(key == '\r' ? _putch('\n') : key);
        return OS_TYPED;
    }
    if (PeekNamedPipe(input, NULL, 0, NULL, &size, NULL) && size == 0) {
        return OS_NOTHING_TYPED;
    }
    return ReadFile(input, byte, 1, &size, NULL) && size == 1 ? OS_TYPED : OS_TYPING_ENDED;
}

#else

#include <poll.h>
#include <unistd.h>

os_typing os_read_typed(char *byte)
{
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    if (poll(&input, 1, 0) <= 0) {
        return OS_NOTHING_TYPED;
    }
    return read(STDIN_FILENO, byte, 1) == 1 ? OS_TYPED : OS_TYPING_ENDED;
}

#endif
