#!/bin/sh
exec python3 -B tests/cli/games_cases.py
