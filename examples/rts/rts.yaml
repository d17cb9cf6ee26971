# Two sides gather ore, build, and send armies through the one pass between them. A side loses with its last hall.
# `ironstep record rts.yaml -o match.replay` has two bots play it, and docs/guides/examples.md describes it.
ironstep: 2
name: The Pass

include:
  - game.yaml       # the units, the map and the limits; battle.yaml and the scenarios start from it too
  - opening.yaml    # what each side begins with
