name: change has four operations
ironstep: 1
include: trio.yaml
script: {at: 0, unit: a, do: [{change: power, override: 7}, {change: power, add: 5}, {change: power, multiply: 3}, {change: power, divide: 8}]}
expect: {at: 0, that: a.power == 4.5}
---
name: remove takes stacks, or everything under a tag
ironstep: 1
include: trio.yaml
effects:
  burn: {tags: kind.fire.blue, duration: 1s, stacking: {by: target}}
  singe: {tags: kind.fire, duration: 1s}
script:
  - {at: 0, unit: a, do: [{apply: burn, stacks: 5}, {apply: singe}, {apply: boost}, {remove: burn, stacks: 2}]}
  - {at: 1t, remove: {tag: kind.fire}, unit: a}
expect:
  - {at: 0, that: "stacks_of(a, burn) == 3"}
  - {at: 1t, that: ["instances(a, burn) + instances(a, singe) == 0", a.power == 15]}
---
name: tags are added and removed one count at a time
ironstep: 1
include: trio.yaml
script: {at: 0, unit: a, do: [{add_tag: kind.ice}, {add_tag: kind.ice}, {remove_tag: kind.ice}, {remove_tag: kind}]}
expect: {at: 0, that: "count(a, kind.ice) == 1", events: {kind: tag_added, name: kind.ice, count: 1}}
---
name: cues burst, wait, loop and stop
ironstep: 1
include: trio.yaml
script:
  - {at: 0, cue: glow, unit: a, params: {size: 3}}
  - {at: 0, cue: kind.ice, unit: a, delay: 2t}
  - {at: 0, cue: state.busy, unit: a, duration: 3t}
  - {at: 0, cue: kind.fire.blue, unit: a, loop: true}
  - {at: 0, cue: kind.fire, unit: a, delay: 5t}
  - {at: 4t, stop_cue: kind.fire, unit: a}
expect:
  - {at: 0, events: [{kind: cue, count: 1}, {kind: cue, name: glow, params: {size: 3}}, {kind: cue_started, count: 2}]}
  - {at: 2t, events: {kind: cue, name: kind.ice}}
  - {at: 3t, events: {kind: cue_stopped, name: state.busy}}
  - {at: 4t, events: [{kind: cue_stopped, name: kind.fire.blue}, {kind: cue_stopped, count: 1}]}
  - {at: 5t, events: {kind: cue, count: 0}}
---
name: abilities are started and cancelled by tag, and revoked
ironstep: 1
include: trio.yaml
abilities:
  fire: {tags: kind.fire.blue, duration: infinite, on_start: {call: note, with: level}}
  frost: {tags: kind.ice, duration: infinite}
script:
  - {at: 0, unit: a, do: [{grant: fire, level: 3}, {grant: frost}, {activate: {tag: kind.fire}}, {activate: frost}]}
  - {at: 1t, cancel: {tag: kind.fire}, unit: a}
  - {at: 2t, revoke: frost, unit: a}
expect:
  - {at: 1t, that: [world.trace == 3, "not active(a, fire)", "active(a, frost)"]}
  - {at: 2t, that: ["not granted(a, frost)", "not active(a, frost)"]}
---
name: commit pays later, and end stops the list
ironstep: 1
include: trio.yaml
abilities:
  cast:
    commit: manual
    cost: {mana: 30}
    duration: infinite
    timeline: [{at: 2t, commit: true}, {at: 3t, do: [{end: true}, {call: note, with: 9}]}]
script: {at: 0, unit: a, do: [{grant: cast}, {activate: cast}]}
expect:
  - {at: 1t, that: a.mana == 100}
  - {at: 3t, that: [a.mana == 70, world.trace == 0], events: {kind: ability_ended, flag: naturally}}
---
name: a run changes its phase and its group
ironstep: 1
include: trio.yaml
abilities:
  heavy:
    group: blocking
    duration: 1s
    phases: {wind_up: {owns: state.busy}, recovery: {}}
    timeline: [{at: 0, phase: wind_up}, {at: 5t, phase: recovery}, {at: 10t, set_group: replaceable}]
  light: {group: replaceable, duration: 1s}
script:
  - {at: 0, unit: a, do: [{grant: heavy}, {grant: light}, {activate: heavy}]}
  - {at: 9t, every: 1t, until: 10t, activate: light, unit: a}
expect:
  - {at: 4t, that: "has(a, state.busy)"}
  - {at: 5t, that: "not has(a, state.busy)", events: {kind: ability_phase, name: recovery}}
  - {at: 9t, events: {kind: ability_failed, flag: group}}
  - {at: 10t, that: ["active(a, light)", "not active(a, heavy)"]}
---
name: an animation sends its notifies at its rate
ironstep: 1
include: trio.yaml
animations:
  wave: {duration: 20t, notifies: {at: 10t, event: signal.hit, value: 4}}
script: {at: 0, play: wave, rate: 2, unit: a}
expect:
  - {at: 5t, events: {kind: signal, name: signal.hit, unit: a, value: 4}}
  - {at: 10t, events: {kind: animation_ended, name: wave, flag: naturally}}
---
name: items are given, equipped, used by slot, put away and taken
ironstep: 1
include: base.yaml
items:
  sword: {type: weapon, ability: cut, effects: boost, max_count: 2}
abilities:
  cut: {on_start: {change: hits, add: 1}}
units:
  knight: {attribute_sets: basics, inventory: true, slots: {hand: {type: weapon}}}
script:
  - {at: 0, spawn: knight, as: a, player: 0}
  - {at: 0, unit: a, do: [{give: sword, count: 3}, {load_inventory: true}, {equip: sword}, {activate: {slot: hand}}]}
  - {at: 1t, unit: a, do: [{unequip: hand}, {take: sword}]}
expect:
  - {at: 0, that: ["carries(a, sword) == 2", "equipped(a, sword)", a.power == 15, a.hits == 1]}
  - {at: 1t, that: ["carries(a, sword) == 1", "not equipped(a, sword)", a.power == 10]}
---
name: a set of relationships is swapped
ironstep: 1
include: trio.yaml
relationships: {tag: kind.fire, set: drenched, require: state.busy}
abilities:
  fire: {tags: kind.fire, on_start: {change: hits, add: 1}}
script:
  - {at: 0, unit: a, do: [{grant: fire}, {set_relationships: drenched}, {activate: fire}]}
  - {at: 1t, unit: a, do: [{set_relationships: none}, {activate: fire}]}
expect:
  - {at: 0, that: a.hits == 0, events: {kind: ability_failed, flag: tags}}
  - {at: 1t, that: a.hits == 1}
---
name: a feature is counted, and its component advances
ironstep: 1
include: trio.yaml
components:
  gear: {states: {data_initialised: {if: self.seen > 0}}}
features:
  frenzy: {units: dummy, effects: boost, components: gear}
script:
  - {at: 0, do: [{enable: frenzy}, {enable: frenzy}, {disable: frenzy}]}
  - {at: 2t, disable: frenzy}
expect:
  - at: 1t
    that: [enabled(frenzy), a.power == 15, "reached(a, gear, data_available)", "not reached(a, gear, data_initialised)", not ready(a)]
  - {at: 2t, that: [not enabled(frenzy), a.power == 10, ready(a)]}
---
name: a command runs with its sender's unit and its arguments
ironstep: 1
include: trio.yaml
commands:
  curse: {args: {whom: unit, what: effect, strength: number}, if: strength > 0, do: {apply: what, unit: whom, stacks: strength}}
  smite: {host_only: true, do: {call: note, with: 1}}
inputs:
  - {at: 1t, player: 0, commands: [{command: curse, with: [b, strike, 2]}, {command: curse, with: [c, strike, 0]}, {command: smite}]}
  - {at: 2t, player: host, commands: {command: smite}}
expect:
  - {at: 1t, that: [b.health == 80, c.health == 100, world.trace == 0], events: {kind: attribute_changed, name: health, source: a}}
  - {at: 2t, that: world.trace == 1}
---
name: a feature's own hooks run around those of its units
ironstep: 1
include: trio.yaml
features:
  night:
    on_enable: {call: note, with: 1}
    on_add: {call: note, with: 2}
    on_remove: {call: note, with: 3}
    on_disable: {call: note, with: 4}
script: {at: 0, do: [{enable: night}, {disable: night}, {disable: night}]}
expect: {at: 0, that: world.trace == 12223334}
---
name: a command's argument names a unit type or a tag
ironstep: 1
include: trio.yaml
commands:
  summon: {args: {what: unit_type, mark: tag}, do: [{spawn: what, as: made}, {add_tag: mark, unit: made}]}
inputs: {at: 1t, player: 1, commands: {command: summon, with: [dummy, glow]}}
expect: {at: 1t, events: [{kind: spawned, name: dummy, source: b}, {kind: tag_added, name: glow, count: 1}]}
---
name: full tables of volumes and ties refuse the addition
ironstep: 1
include: trio.yaml
limits: {volumes: 2, ties: 1}
projectiles:
  bolt: {speed: 1, range: 1}
abilities:
  chant: {duration: 5t, on_start: [{cue: glow, tied: true}, {cue: kind.ice, tied: true}]}
script: [{at: 0, launch: bolt, unit: a, count: 3}, {at: 1t, unit: a, do: [{grant: chant}, {activate: chant}]}]
expect:
  - {at: 0, events: [{kind: volume_started, count: 2}, {kind: fault, flag: full, name: bolt, count: 1}]}
  - {at: 1t, events: [{kind: fault, flag: full, count: 1}, {kind: cue_stopped, name: kind.ice}]}
  - {at: 6t, events: {kind: cue_stopped, name: glow}}
