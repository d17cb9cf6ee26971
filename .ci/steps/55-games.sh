#!/bin/bash
# Bots finish the MOBA, the RTS and the fighter from many seeds, and a whole match of each survives rollback and a bad link.
. .ci/common.sh

IRONSTEP_GAME_SEEDS=20 tests/cli/test_games.sh
