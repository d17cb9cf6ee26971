#!/bin/sh
exec python3 -B tests/cli/import_cases.py
