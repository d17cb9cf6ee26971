#!/bin/sh
exec python3 -B tests/cli/faults_cases.py
