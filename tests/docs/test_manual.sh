#!/bin/sh
set -e
python3 -B tests/docs/wrong_pages.py
python3 -B tests/docs/manual.py
