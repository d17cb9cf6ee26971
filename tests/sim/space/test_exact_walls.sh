#!/bin/sh
# Casts, sight and free places on random maps agree with exact fractions. MAPS=1000 makes it a long sweep.
exec python3 tests/sim/space/exact_walls.py "$BUILD/tests/sim/space/tool_walls"
