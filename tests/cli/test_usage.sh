#!/bin/sh
exec python3 -B tests/cli/usage_cases.py
