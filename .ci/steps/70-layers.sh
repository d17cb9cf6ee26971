#!/bin/bash
# The check of the layout, which `make lint` runs, can fail: it is shown a small tree with each kind of fault.
. .ci/common.sh

check=(python3 "$PWD/.ci/layers.py")
cd "$SCRATCH"
mkdir -p base/os sim/{core,space,rules/load,world/{kernel,effects,units}} replay cli tests elsewhere
touch base/{error,os/clock}.h sim/{history,core/state,rules/load/load,world/{tick,effects/apply,units/spawn}}.h tests/rig.h

# accepts FILE LINE, and refuses FILE LINE MESSAGE
accepts() {
    echo "$2" >"$1"
    "${check[@]}" "$1"
}

refuses() {
    ! accepts "$1" "$2" 2>said || fail "$1 was allowed: $2"
    grep -qF "$3" said || fail "$1 was refused for another reason: $(cat said)"
}

accepts sim/world/units/a.c '#include "sim/world/effects/apply.h"'
accepts sim/world/units/a.c '#include "base/error.h"'
accepts sim/world/a.c '#include "sim/rules/load/load.h"'
accepts replay/a.c '#include "sim/history.h"'
accepts base/os/a.c '#include <unistd.h>'
refuses sim/world/effects/a.c '#include "sim/world/units/spawn.h"' 'a.c:1: sim/world/effects/ may not use'
refuses sim/world/effects/a.c '#include "../units/spawn.h"' 'may not use sim/world/units/spawn.h'
refuses sim/world/units/a.c '# include <sim/world/tick.h>' 'may not use'
refuses sim/world/kernel/a.c '#include "sim/rules/load/load.h"' 'may not use'
refuses sim/world/a.c '#include "base/os/clock.h"' 'may not use'
refuses replay/a.c '#include "sim/core/state.h"' 'may not use'
refuses cli/a.c '#include "sim/history.h"' 'may not use'
refuses cli/a.c '#include "tests/rig.h"' 'may not use'
refuses cli/a.c '#include <unistd.h>' 'not on every system'
refuses replay/a.c '#ifdef _WIN32' 'one system from another'
refuses elsewhere/a.c '' 'has no row'
touch sim/space/{1..24}.c
accepts sim/space/a.c ''
refuses sim/space/b.c '' 'over 25 .c files'
echo 'each kind of fault in the layout is refused'
