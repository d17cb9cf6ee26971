#!/bin/sh
exec python3 -B tests/cli/values_cases.py
