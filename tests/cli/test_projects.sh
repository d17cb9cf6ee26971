#!/bin/sh
exec python3 -B tests/cli/projects_cases.py
