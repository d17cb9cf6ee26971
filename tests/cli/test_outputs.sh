#!/bin/sh
exec python3 -B tests/cli/outputs_cases.py
