#!/bin/bash
# The JSON Schema fits the rules that the project ships.
. .ci/common.sh

mapfile -t rules < <(find examples bindings cli tests/scenarios -name '*.yaml' | sort)
"$IRONSTEP" schema | /usr/bin/python3 .ci/schema.py "${rules[@]}"
