#!/bin/sh
exec python3 -B tests/cli/csv_cases.py
