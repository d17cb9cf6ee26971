#!/bin/sh
exec python3 tests/docs/manual.py
