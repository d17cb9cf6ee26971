ironstep: 1
include: [../manual/prelude.yaml]
name: an instance has no time left while its first duration is evaluated
effects:
  rot: {duration: "10t + min(remaining(self, rot), 3t)", stacking: {limit: 1}}
script:
  - {at: 0, apply: rot, unit: a}
  - {at: 1t, apply: rot, unit: b}
  - {at: 8t, apply: rot, unit: a}
expect:
  - {at: 1t, that: ["remaining(a, rot) == 9", "remaining(b, rot) == 10"]}
  - {at: 8t, that: "remaining(a, rot) == 12"}
---
ironstep: 1
include: [../manual/prelude.yaml]
name: a maximum that is handed over takes nothing, though a condition reads the pool on the way
effects:
  calm: {duration: infinite, ongoing: {none: state.busy}, modifiers: {attribute: max_health, add: 100}}
  alive: {duration: infinite, ongoing: self.health > 0}
  rage: {duration: infinite, ongoing: state.busy, modifiers: {attribute: max_health, add: 100}}
script:
  - {at: 0, unit: a, do: [{apply: calm}, {apply: alive}, {apply: rage}, {change: health, override: 180}]}
  - {at: 1t, add_tag: state.busy, unit: a}
expect: {at: 1t, that: [a.max_health == 200, a.health == 180]}
---
ironstep: 1
include: [../manual/prelude.yaml]
name: a change made by one effect's reaction removes a newer effect at once
effects:
  fuse:
    duration: infinite
    remove_when: state.busy
    on_remove:
      - {add_tag: state.stunned}
      - {change: seen, override: "instances(self, focus)"}
      - {remove_tag: state.stunned}
  focus: {duration: infinite, remove_when: state.stunned}
script:
  - {at: 0, unit: a, do: [{apply: fuse}, {apply: focus}]}
  - {at: 1t, add_tag: state.busy, unit: a}
expect: {at: 1t, that: [a.seen == 0, "instances(a, focus) == 0"]}
---
ironstep: 1
include: [../manual/prelude.yaml]
name: and takes the grants of one that it inhibits at once
abilities:
  channel: {activation: on_grant, duration: infinite, on_start: {change: starts, add: 1}}
effects:
  fuse:
    duration: infinite
    remove_when: state.busy
    on_remove:
      - {add_tag: state.stunned}
      - {change: seen, override: "granted(self, channel)"}
      - {remove_tag: state.stunned}
  stance: {duration: infinite, ongoing: {none: state.stunned}, grants: {abilities: channel}}
script:
  - {at: 0, unit: a, do: [{apply: fuse}, {apply: stance}]}
  - {at: 1t, add_tag: state.busy, unit: a}
expect: {at: 1t, that: [a.seen == 0, a.starts == 2]}
---
ironstep: 1
include: [../manual/prelude.yaml]
name: a tied effect is refused when on_overflow ends what it was to end with
effects:
  e: {duration: infinite, stacking: {limit: 1}, on_overflow: [{remove: e}, {cancel: s}]}
abilities:
  s: {duration: 1s, on_start: {apply: e, tied: true}}
script: {at: 0, unit: a, do: [{apply: e}, {grant: s}, {activate: s}]}
expect: {at: 2s, that: "instances(a, e) == 0"}
