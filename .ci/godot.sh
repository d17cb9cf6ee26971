# shellcheck shell=bash
# For the steps that need Godot 4. Sets GODOT to the one that is named there or on the PATH, or else to one that it fetches.
GODOT=${GODOT:-$(command -v godot || true)}
if [ -z "$GODOT" ]; then
    bindings/godot/fetch "$BUILDS/godot"
    GODOT=$BUILDS/godot/godot
fi
export GODOT
