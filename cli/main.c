#include "base/os/program/process.h"
#include "cli/arguments/command.h"

int main(int count, char **words)
{
    (void)count;
    words = os_arguments(words);
    if (!words) {
        out_of_memory();
    }
    return command_main(words);
}
