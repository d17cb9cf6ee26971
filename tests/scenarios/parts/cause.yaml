name: the ability, item, tags and params of a cause reach a later period of a poison
ironstep: 1
include: trio.yaml
cause_params: [charge]
items:
  dagger: {ability: stab, tags: kind.ice, params: {venom: 3}}
abilities:
  stab: {tags: signal.other, on_start: {apply: poison, cause: {tags: kind.fire.blue, params: {charge: 4}}}}
effects:
  poison:
    duration: 2s
    period: 1s
    execute_on_apply: false
    modifiers: {attribute: damage, add: item.venom * cause.charge}
  watch:
    duration: infinite
    intercept:
      incoming: damage
      do:
        - {call: note, with: 1, if: caused_by(stab)}
        - {call: note, with: 2, if: caused_by(dagger)}
        - {call: note, with: 3, if: caused_by(poison)}
        - {call: note, with: 4, if: caused_by(kind.fire)}
        - {call: note, with: 5, if: caused_by(kind.ice)}
        - {call: note, with: 6, if: caused_by(signal.other)}
        - {call: note, with: 7, if: caused_by(state.busy)}
        - {call: note, with: 8, if: caused_by(strike)}
units:
  rogue: {slots: {hand: {item: dagger}}}
script:
  - {at: 0, spawn: rogue, as: r}
  - {at: 0, apply: watch, unit: b}
  - {at: 0, activate: stab, unit: r, target: b}
  - {at: 61t, change: trace, unit: world, override: 0}
  - {at: 61t, apply: strike, unit: b}
expect:
  - at: 1s
    that: [b.health == 88, world.trace == 123456]
    events: {kind: attribute_changed, name: health, unit: b, source: r, instigator: r, ability: stab, item: dagger,
             value: -12, params: {charge: 4}}
  - {at: 61t, that: world.trace == 8}
---
name: the instigator is the root owner, even once the summon is gone
ironstep: 1
include: trio.yaml
effects:
  burn: {duration: 1s, period: 1s, execute_on_apply: false, on_execute: {change: hits, unit: cause.instigator, add: 1}}
script:
  - {at: 0, spawn: dummy, as: pet, owner: a}
  - {at: 0, spawn: dummy, as: flea, owner: pet}
  - {at: 0, apply: strike, unit: b, source: flea}
  - {at: 0, apply: burn, unit: b, source: flea}
  - {at: 1t, destroy: flea}
expect:
  - {at: 0, events: {kind: attribute_changed, name: health, source: flea, instigator: a}}
  - {at: 1s, that: [a.hits == 1, pet.hits == 0]}
---
name: an explicit source takes the credit
ironstep: 1
include: trio.yaml
effects:
  curse: {on_apply: {apply: strike, unit: source, source: self}}
script: {at: 0, apply: curse, unit: b, source: a}
expect: {at: 0, events: {kind: attribute_changed, name: health, unit: a, source: b, instigator: b}}
---
name: what one action adds to the cause does not reach the next
ironstep: 1
include: trio.yaml
cause_params: [charge]
effects:
  read: {on_apply: {call: note, with: 1 + cause.charge + caused_by(kind.ice)}}
script:
  at: 0
  unit: a
  do:
    - {apply: read, cause: {tags: kind.ice, params: {charge: 5}}}
    - {apply: read}
expect: {at: 0, that: world.trace == 71}
---
name: a triggered run has a cast of its own and keeps carried tags and params
ironstep: 1
include: trio.yaml
cause_params: [charge]
abilities:
  first:
    on_start:
      - {change: seen, unit: self, override: cause.cast}
      - {event: signal.hit, unit: b, cause: {tags: kind.ice, params: {charge: 7}}}
  answer:
    triggers: {event: signal.hit}
    on_start:
      - {change: seen, unit: self, override: cause.cast}
      - {call: note, with: cause.charge}
      - {call: note, with: caused_by(kind.ice)}
      - {call: note, with: caused_by(first)}
script:
  - {at: 0, grant: first, unit: a}
  - {at: 0, grant: answer, unit: b}
  - {at: 0, activate: first, unit: a}
expect: {at: 0, that: [a.seen == 1, b.seen == 2, world.trace == 710]}
---
name: the record of a cause keeps a tally
ironstep: 1
include: trio.yaml
effects:
  tally: {on_apply: {change: hits, unit: cause.record, add: 1}}
script:
  - {at: 0, apply: tally, unit: b, cause: {record: c}}
  - {at: 0, apply: tally, unit: b}
expect: {at: 0, that: [c.hits == 1, b.hits == 0]}
---
name: the projectiles of one launch share a shot
ironstep: 1
include: trio.yaml
projectiles:
  pellet: {speed: 60, range: 10, on_hit: {call: note, with: cause.shot}}
script:
  - {at: 0, launch: pellet, unit: a, count: 2}
  - {at: 10t, launch: pellet, unit: a}
expect: {at: 20t, that: world.trace == 112}
---
name: an end-of-tick mailbox resolves with the cause of its last writer
ironstep: 1
include: trio.yaml
attributes:
  pressure: {meta: end_of_tick, on_resolve: [{call: note, with: value}, {call: note, with: caused_by(kind.ice)}]}
units:
  boiler: {attributes: {pressure: default}}
script:
  - {at: 0, spawn: boiler, as: d}
  - {at: 0, change: pressure, unit: d, add: 2}
  - {at: 0, change: pressure, unit: d, add: 3, cause: {tags: kind.ice}}
expect: {at: 0, that: world.trace == 51}
---
name: params are not inherited
ironstep: 1
include: trio.yaml
effects:
  outer: {on_apply: [{change: seen, add: param.n}, {apply: inner}]}
  inner: {on_apply: {change: hits, add: param.n + 1}}
script: {at: 0, apply: outer, unit: a, params: {n: 5}}
expect: {at: 0, that: [a.seen == 5, a.hits == 1], events: {kind: fault, flag: missing_param, name: inner}}
