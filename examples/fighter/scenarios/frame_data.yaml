# Ember's jab is pressed in tick 10. Its startup is 4, so it hits in tick 13. It lasts 3 + 2 + 7 frames, and 8 of hitstop.
name: a jab hits on its fourth frame, stops both for its hitstop, and is +4 on hit
ironstep: 2
include: ring.yaml
inputs: {at: 10t, player: 0, buttons: punch}
expect:
  - {at: 12t, that: right_lost == 0}
  - {at: 13t, that: [right_lost == 40, frozen(left) == 8, frozen(right) == 8]}
  - {at: 20t, that: right.position.x == 0.5}
  - {at: 29t, that: [not left_can_act, right.position.x == 0.8]}
  - {at: 30t, that: left_can_act}
  - {at: 33t, that: not right_can_act}
  - {at: 34t, that: right_can_act}
---
name: a jab is +1 on block
ironstep: 2
include: ring.yaml
inputs:
  - {at: 10t, player: 0, buttons: punch}
  - {at: 12t, player: 1, axes: {move_x: east}}
expect:
  - {at: 29t, that: not left_can_act}
  - {at: 30t, that: [left_can_act, not right_can_act]}
  - {at: 31t, that: [right_can_act, right_lost == 0]}
---
name: a jab that misses takes 12 frames, and can hit only in its two active ones
ironstep: 2
include: ring.yaml
script:
  - {at: 1t, teleport: [3, 0], unit: right}
  - {at: 14t, teleport: [0.5, 0], unit: right}
inputs: {at: 10t, player: 0, buttons: punch}
expect:
  - {at: 21t, that: not left_can_act}
  - {at: 22t, that: [left_can_act, right_lost == 0]}
---
name: a jab that meets someone in its last active frame is a frame better
ironstep: 2
include: ring.yaml
script:
  - {at: 1t, teleport: [3, 0], unit: right}
  - {at: 13t, teleport: [0.5, 0], unit: right}
inputs: {at: 10t, player: 0, buttons: punch}
expect:
  - {at: 14t, that: right_lost == 40}
  - {at: 30t, that: left_can_act}
  - {at: 34t, that: not right_can_act}
  - {at: 35t, that: right_can_act}
---
# 10 + 11 + 3 + 20 + 12 of hitstop is 56.
name: Boulder has rows of its own, and its roundhouse is -5 on block
ironstep: 2
include: ring.yaml
inputs:
  - {at: 10t, player: 1, buttons: kick}
  - {at: 20t, player: 0, axes: {move_x: west}}
expect:
  - {at: 0, that: [right.health == 1100, "granted(right, jab)", "granted(right, charge)", "not granted(right, fireball)"]}
  - {at: 21t, events: {kind: cue, name: cue.block, unit: left}}
  - {at: 50t, that: not left_can_act}
  - {at: 51t, that: left_can_act}
  - {at: 55t, that: not right_can_act}
  - {at: 56t, that: right_can_act}
---
name: blows that land in one frame trade
ironstep: 2
include: ring.yaml
inputs:
  - {at: 9t, player: 1, buttons: punch}
  - {at: 10t, player: 0, buttons: punch}
expect:
  - {at: 13t, that: [left_lost == 50, right_lost == 40, "not active(left, jab)", "not active(right, jab)"]}
---
name: a blow that is a frame faster wins outright
ironstep: 2
include: ring.yaml
inputs:
  - {at: 10t, player: 0, buttons: punch}
  - {at: 10t, player: 1, buttons: punch}
expect: {at: 40t, that: [left_lost == 0, right_lost == 40]}
