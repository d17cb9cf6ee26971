#!/bin/sh
exec python3 -B tests/cli/goldens_cases.py
