name: a roundhouse is high, so it is stopped by a standing block
ironstep: 2
include: ring.yaml
inputs:
  - {at: 10t, player: 0, buttons: kick}
  - {at: 18t, player: 1, axes: {move_x: east}}
expect: {at: 19t, that: [right_lost == 0, "has(right, state.busy.guarding)"]}
---
name: a roundhouse is high, so it is stopped by a crouching block
ironstep: 2
include: ring.yaml
inputs:
  - {at: 10t, player: 0, buttons: kick}
  - {at: 18t, player: 1, axes: {move_x: east, move_y: down}}
expect: {at: 19t, that: [right_lost == 0, "has(right, state.busy.guarding)"]}
---
name: a low kick is low, so it beats a standing block
ironstep: 2
include: ring.yaml
inputs:
  - {at: 10t, player: 0, buttons: punch, axes: {move_y: down}}
  - {at: 15t, player: 1, axes: {move_x: east}}
expect: {at: 16t, that: [right_lost == 60, "has(right, state.busy.hurt)"]}
---
name: a low kick is low, so it is stopped by a crouching block
ironstep: 2
include: ring.yaml
inputs:
  - {at: 10t, player: 0, buttons: punch, axes: {move_y: down}}
  - {at: 15t, player: 1, axes: {move_x: east, move_y: down}}
expect: {at: 16t, that: [right_lost == 0, "has(right, state.busy.guarding)"]}
---
name: a hammer is overhead, so it is stopped by a standing block
ironstep: 2
include: ring.yaml
inputs:
  - {at: 10t, player: 0, buttons: punch, axes: {move_x: east}}
  - {at: 28t, player: 1, axes: {move_x: east}}
expect: {at: 29t, that: [right_lost == 0, "has(right, state.busy.guarding)"]}
---
name: a hammer is overhead, so it beats a crouching block
ironstep: 2
include: ring.yaml
inputs:
  - {at: 10t, player: 0, buttons: punch, axes: {move_x: east}}
  - {at: 28t, player: 1, axes: {move_x: east, move_y: down}}
expect: {at: 29t, that: [right_lost == 80, "has(right, state.busy.hurt)"]}
---
name: nobody blocks in the middle of a move
ironstep: 2
include: ring.yaml
inputs:
  - {at: 9t, player: 1, buttons: kick, axes: {move_x: east}}
  - {at: 10t, player: 0, buttons: punch}
expect: {at: 13t, that: right_lost == 40}
