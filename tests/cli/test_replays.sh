#!/bin/sh
exec python3 -B tests/cli/replays_cases.py
