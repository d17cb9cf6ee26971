#!/bin/sh
exec python3 tests/compat/compare.py
