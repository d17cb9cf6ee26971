#include "cli/arguments/command.h"
#include "cli/support/system.h"

int main(int count, char **words)
{
    (void)count;
    return command_main(system_arguments(words));
}
