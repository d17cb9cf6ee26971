name: tenacity shortens stuns
ironstep: 2
include: ../base.yaml
tags: [control.stun]
effects:
  stun: {tags: control.stun, duration: 2s, grants: {tags: [state.stunned, input.blocked]}}
  tenacity:
    duration: infinite
    intercept: {incoming_effect: {tag: control}, do: {set: value, multiply: 1 - param.share}}
script:
  - {at: 0, spawn: fighter, as: a}
  - {at: 0, spawn: fighter, as: b}
  - {at: 0, apply: tenacity, unit: b, params: {share: 0.25}}
  - {at: 0, apply: tenacity, unit: b, params: {share: 0.2}}
  - {at: 0, apply: stun, unit: a}
  - {at: 0, apply: stun, unit: b}
expect:
  - {at: 0, that: ["remaining(a, stun) == 2s", "remaining(b, stun) == 1.2s"]}  # 2 x 0.75 x 0.8
  - {at: 1.2s, that: ["has(a, state.stunned)", "not has(b, state.stunned)"]}
