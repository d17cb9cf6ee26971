name: a component passes the four default states in order, with a handler at each
ironstep: 1
include: base.yaml
components:
  body:
    states:
      spawned: {do: {call: note, with: 1}}
      data_available: {do: {call: note, with: 2}}
      data_initialised: {do: {call: note, with: 3}}
      gameplay_ready: {do: {call: note, with: 4}}
units:
  pawn: {attribute_sets: basic, components: body, on_ready: {call: note, with: 5}}
script: {at: 0, spawn: pawn, as: p}
expect:
  - at: 0
    that: [p.trace == 12345, ready(p), "reached(p, body, data_available)"]
    events: [{kind: component_reached, name: body, count: 4}, {kind: unit_ready, unit: p, count: 1}]
---
name: a game names its own states, and a guard holds a component back
ironstep: 1
include: base.yaml
init_states: [cold, warm, hot]
components:
  engine: {states: {warm: {if: self.seen >= 1}, hot: {if: self.seen >= 2}}}
units:
  pawn: {attribute_sets: basic, components: engine}
commands:
  stoke: {do: {change: seen, add: 1}}
script: {at: 0, spawn: pawn, as: p, player: 1}
inputs:
  - {at: 5t, player: 1, commands: {command: stoke}}
  - {at: 9t, player: 1, commands: {command: stoke}}
expect:
  - {at: 4t, that: ["reached(p, engine, cold)", "not reached(p, engine, warm)"]}
  - {at: 5t, that: ["reached(p, engine, warm)", not ready(p)]}
  - {at: 9t, that: [ready(p), "reached(p, engine, cold)"]}
---
name: a component waits for a named one or for all, and a listener hears each state
ironstep: 1
include: base.yaml
components:
  hero:
    states:
      data_initialised: {wait_for: {extension: data_initialised}, do: {call: note, with: 3}}
    listen: {component: data, state: data_available, do: {change: uses, add: 10 + value}}
  extension:
    states:
      data_initialised: {wait_for: {all: data_available}, do: {call: note, with: 2}}
  data:
    states:
      data_available: {if: self.seen > 0, do: {call: note, with: 1}}
units:
  pawn: {attribute_sets: basic, components: [hero, extension, data]}
commands:
  deliver: {do: {change: seen, add: 1}}
script: {at: 0, spawn: pawn, as: p, player: 1}
inputs: {at: 5t, player: 1, commands: {command: deliver}}
expect:
  - {at: 4t, that: [p.trace == 0, "reached(p, hero, data_available)", "not reached(p, extension, data_initialised)"]}
  - {at: 5t, that: [p.trace == 123, p.uses == 11, ready(p)]}
---
name: having passed a state counts as having reached it
ironstep: 1
include: base.yaml
components:
  quick: {}
  slow:
    states:
      data_available: {if: tick >= 5}
      data_initialised: {wait_for: {quick: spawned}}
units:
  pawn: {components: [quick, slow]}
script: {at: 0, spawn: pawn, as: p}
expect:
  - {at: 4t, that: ["reached(p, quick, gameplay_ready)", not ready(p)]}
  - {at: 5t, that: ready(p)}
---
name: a unit takes no input until late data has come by command
ironstep: 1
include: base.yaml
components:
  profile: {states: {data_available: {if: self.seen > 0}}}
abilities:
  slash: {button: attack, on_start: {change: uses, add: self.seen}}
units:
  pawn: {attribute_sets: basic, components: profile, abilities: slash, move: {speed: 60}}
commands:
  profile: {args: {rank: number}, do: {change: seen, override: rank}}
script: {at: 0, spawn: pawn, as: p, player: 1, position: [0, 0]}
inputs:
  - {at: 1t, player: 1, buttons: attack, axes: {move_x: 127}}
  - {at: 3t, player: 1, axes: {move_x: 127}}
  - {at: 10t, player: 1, commands: {command: profile, with: 7}}
  - {at: 11t, player: 1, buttons: attack, axes: {move_x: 127}}
expect:
  - {at: 9t, that: [p.uses == 0, p.position.x == 0], events: {kind: ability_failed, count: 0}}
  - {at: 10t, events: [{kind: command, name: profile}, {kind: unit_ready, unit: p}]}
  - {at: 11t, that: [p.uses == 7, p.position.x == 2]}
---
name: a feature extends every unit of its kind, present or future
ironstep: 1
include: base.yaml
components:
  wings: {states: {gameplay_ready: {do: {call: note, with: 1}}}}
effects:
  light: {duration: infinite, modifiers: {attribute: defence, add: -2}}
abilities:
  glide: {}
  flap: {on_start: {call: used}}
units:
  rock: {attribute_sets: basic}
features:
  flight:
    units: dummy
    tags: state.busy
    components: wings
    effects: light
    abilities: glide
    input: {dash: flap}
    on_add: {change: seen, add: 1}
commands:
  switch_on: {host_only: true, args: {which: feature}, do: {enable: which}}
script:
  - {at: 0, spawn: rock, as: r}
  - {at: 10t, spawn: dummy, as: later}
inputs:
  - {at: 1t, player: 0, buttons: dash, commands: {command: switch_on, with: flight}}
  - {at: 2t, player: 0, buttons: []}
  - {at: 5t, player: host, commands: {command: switch_on, with: flight}}
  - {at: 6t, player: 0, buttons: dash}
expect:
  - {at: 4t, that: [not enabled(flight), a.uses == 0]}
  - at: 5t
    that: [a.defence == 8, b.defence == 8, r.defence == 10, "granted(b, glide)", "has(b, state.busy)", b.trace == 1, b.seen == 1]
    events: [{kind: feature_enabled, count: 1}, {kind: feature_added, name: flight, count: 2}]
  - {at: 6t, that: a.uses == 1}
  - {at: 10t, that: [later.defence == 8, later.trace == 1, later.seen == 1], events: {kind: feature_added, unit: later}}
---
name: a feature is counted, and takes back exactly what it gave
ironstep: 1
include: base.yaml
components: {wings: {}}
effects:
  light: {duration: infinite, stacking: {by: target}, modifiers: {attribute: defence, add: -2}}
abilities: {glide: {}, flap: {duration: infinite}}
features:
  flight:
    units: dummy
    tags: state.busy
    components: wings
    effects: light
    abilities: [glide, flap]
    on_remove: {change: uses, add: 1}
script:
  - {at: 0, unit: a, do: [{grant: glide}, {apply: light}, {add_tag: state.busy}]}
  - {at: 1t, every: 1t, until: 2t, enable: flight}
  - {at: 2t, activate: flap, unit: a}
  - {at: 3t, every: 1t, until: 5t, disable: flight}
  - {at: 6t, enable: flight}
expect:
  - {at: 2t, that: [a.defence == 6, "count(a, state.busy) == 2"], events: {kind: feature_added, count: 0}}
  - {at: 3t, that: [a.defence == 6, "active(a, flap)"], events: {kind: feature_removed, count: 0}}
  - at: 4t
    that:
      - a.defence == 8
      - b.defence == 10
      - count(a, state.busy) == 1
      - granted(a, glide)
      - not granted(b, glide)
      - not active(a, flap)
      - not reached(a, wings, spawned)
      - a.uses == 1
    events: [{kind: feature_disabled, count: 1}, {kind: feature_removed, count: 2}]
  - {at: 6t, that: [enabled(flight), a.defence == 6, a.uses == 1]}
---
name: a feature's component that must wait makes its unit wait too
ironstep: 1
include: base.yaml
components:
  licence: {states: {data_available: {if: self.seen > 0}}}
features:
  exam: {units: dummy, components: licence}
script:
  - {at: 1t, enable: exam}
  - {at: 2t, change: seen, add: 1, unit: a}
  - {at: 5t, disable: exam}
expect:
  - {at: 1t, that: [not ready(a), not ready(b)]}
  - {at: 3t, that: [ready(a), not ready(b)]}
  - {at: 6t, that: ready(b)}
