#!/bin/bash
# The Godot addon builds, passes its linters, and passes its tests in Godot 4.
. .ci/common.sh
. .ci/godot.sh

build default godot-addon GODOT_SOURCES="$BUILDS/matrix/libraries/source"

# `make lint` lacks Godot's header.
clang-tidy --quiet bindings/godot/native/*.c -- -std=c11 -Iinclude -isystem "$BUILD/godot/include" \
    -Xclang -analyzer-config -Xclang max-nodes=20000

library=$BUILD/godot/library
! readelf -d "$library" | grep NEEDED | grep -vE 'libc\.so|ld-linux' || fail "the addon should need only the C library"
[ "$(nm -D --defined-only --format=just-symbols "$library")" = ironstep_godot_init ] || fail "it should export one name"

tests/bindings/godot/run "$GODOT" "$BUILD/godot/addons" "$SCRATCH"
