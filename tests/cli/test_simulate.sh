#!/bin/sh
exec python3 -B tests/cli/simulate_cases.py
