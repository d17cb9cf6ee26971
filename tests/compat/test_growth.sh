#!/bin/sh
exec python3 tests/compat/growth.py
