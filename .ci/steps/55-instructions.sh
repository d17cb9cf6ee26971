#!/bin/bash
# No benchmark takes more instructions than it did. A count, unlike a time, is the same on a busy machine.
. .ci/common.sh

if [ "$(gcc -dumpmachine) $(gcc -dumpversion)" != 'x86_64-linux-gnu 12' ]; then
    skip 'the counts are those of gcc 12 on x86-64'
fi
python3 .ci/instructions.py "$IRONSTEP"
