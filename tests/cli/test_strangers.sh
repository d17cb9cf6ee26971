#!/bin/sh
# The system's Python has the system's modules, and another may come first on the path.
python=python3
"$python" -c 'import xxhash, zstandard' 2>/dev/null || python=/usr/bin/python3
exec "$python" -B tests/cli/strangers_cases.py
