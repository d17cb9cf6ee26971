#!/bin/sh
# The fast and the portable arithmetic both give what big integers give.
calculator=$BUILD/tests/sim/core/tool_calculator
exec python3 tests/sim/core/arithmetic.py "'$calculator'" "'$calculator-portable'"
