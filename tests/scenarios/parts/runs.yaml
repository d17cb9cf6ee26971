name: a rate of 2 halves a timeline and a duration
ironstep: 1
include: trio.yaml
abilities:
  swing: {rate: 2, duration: 20t, timeline: {at: 10t, change: seen, override: tick}}
script: {at: 0, unit: a, do: [{grant: swing}, {activate: swing}]}
expect:
  - {at: 9t, that: [a.seen == 5, "active(a, swing)"]}
  - {at: 10t, that: "not active(a, swing)"}
---
name: the rate is read every tick, and 0 freezes the run
ironstep: 1
include: trio.yaml
abilities:
  swing: {rate: self.power / 10, duration: 20t}
script:
  - {at: 0, unit: a, do: [{grant: swing}, {activate: swing}]}
  - {at: 10t, change: power, unit: a, override: 0}
  - {at: 50t, change: power, unit: a, override: 20}
expect:
  - {at: 54t, that: "active(a, swing)"}
  - {at: 55t, that: "not active(a, swing)"}
---
name: remainders carry over, so 10 ticks at a rate of 1.5 repeat 30 times in 200
ironstep: 1
include: trio.yaml
abilities:
  swing: {button: attack, activation: while_held, rate: 1.5, duration: 10t, on_end: {change: hits, add: 1}}
script: {at: 0, grant: swing, unit: a}
inputs: {at: 0, player: 0, buttons: attack}
expect:
  - {at: 199t, that: a.hits == 29}
  - {at: 200t, that: a.hits == 30}
---
name: wait pauses the timeline and the duration until the event
ironstep: 1
include: trio.yaml
abilities:
  trap:
    duration: 10t
    timeline:
      - {at: 2t, wait: signal.hit}
      - {at: 2t, change: seen, override: value * 100 + timed_out}
      - {at: 5t, apply: strike}
script:
  - {at: 0, unit: a, do: [{grant: trap}, {activate: trap}]}
  - {at: 20t, event: signal.other, unit: a}
  - {at: 32t, event: signal.hit.hard, unit: a, value: 7, target: b}
expect:
  - {at: 31t, that: ["active(a, trap)", a.seen == 0]}
  - {at: 32t, that: b.seen == 700}
  - {at: 34t, that: b.health == 100}
  - {at: 35t, that: b.health == 90}
  - {at: 39t, that: "active(a, trap)"}
  - {at: 40t, that: "not active(a, trap)"}
---
name: a wait times out
ironstep: 1
include: trio.yaml
abilities:
  trap:
    timeline: [{at: 0, wait: signal.hit, timeout: 20t}, {at: 0, change: seen, override: timed_out}]
script: {at: 0, unit: a, do: [{grant: trap}, {activate: trap}]}
expect:
  - {at: 19t, that: "active(a, trap)"}
  - {at: 20t, that: [a.seen == 1, "not active(a, trap)"]}
---
name: hold measures the press, up to its maximum
ironstep: 1
include: trio.yaml
abilities:
  draw:
    button: attack
    timeline: [{at: 0, hold: 30t}, {at: 0, change: seen, override: timed_out * 100 + held}]
script: [{at: 0, grant: draw, unit: a}, {at: 0, grant: draw, unit: b}]
inputs:
  - {at: 1t, player: 0, buttons: attack}
  - {at: 1t, player: 1, buttons: attack}
  - {at: 13t, player: 0, buttons: []}
expect: {at: 31t, that: [a.seen == 12, b.seen == 130]}
---
name: elapsed is the age of a run and of an effect
ironstep: 1
include: trio.yaml
abilities:
  channel: {duration: infinite, on_cancel: {change: seen, override: elapsed}}
effects:
  growth: {duration: 1s, modifiers: {attribute: power, add: elapsed / 10}}
script:
  - {at: 5t, unit: a, do: [{grant: channel}, {activate: channel}, {apply: growth}]}
  - {at: 25t, cancel: channel, unit: a}
expect: {at: 25t, that: [a.seen == 20, a.power == 12]}
---
name: tied effects, units, areas and cues end with their run, and the rest stay
ironstep: 1
include: trio.yaml
areas:
  field: {circle: 1}
abilities:
  channel:
    duration: 10t
    on_start:
      - {apply: boost, tied: true}
      - {apply: boost, unit: c}
      - {spawn: dummy, tied: true}
      - {area: field, tied: true}
      - {cue: glow, loop: true, tied: true}
script: {at: 0, unit: a, do: [{grant: channel}, {activate: channel, target: b}]}
expect:
  - {at: 9t, that: b.power == 15}
  - at: 10t
    that: [b.power == 10, c.power == 15]
    events: [{kind: destroyed, count: 1}, {kind: volume_ended, name: field}, {kind: cue_stopped, name: glow, count: 1}]
---
name: a tied effect gives back only its own stacks
ironstep: 1
include: trio.yaml
effects:
  chill: {duration: infinite, stacking: {by: target}}
  blizzard: {duration: 10t, on_apply: {apply: chill, stacks: 2, tied: true}}
script: {at: 0, unit: a, do: [{apply: chill, stacks: 3}, {apply: blizzard}]}
expect:
  - {at: 9t, that: "stacks_of(a, chill) == 5"}
  - {at: 10t, that: "stacks_of(a, chill) == 3"}
---
name: what is tied to a destroyed unit's run ends too
ironstep: 1
include: trio.yaml
abilities:
  beam: {duration: infinite, on_start: {apply: boost, tied: true}}
script:
  - {at: 0, unit: a, do: [{grant: beam}, {activate: beam, target: b}]}
  - {at: 1t, destroy: a}
expect:
  - {at: 0, that: b.power == 15}
  - {at: 1t, that: b.power == 10}
---
name: an event goes to runs, effects, the unit's type and then triggers
ironstep: 1
include: base.yaml
abilities:
  answer: {triggers: {event: signal}, on_start: {call: note, with: 4}}
  listen: {activation: on_grant, duration: infinite, on_event: {signal.hit: {call: note, with: 1}}}
effects:
  ears: {duration: infinite, on_event: {signal.hit: {call: note, with: 2}, signal.other: {call: note, with: 9}}}
units:
  listener: {abilities: [answer, listen], effects: ears, on_event: {signal.hit.hard: {call: note, with: value}}}
script:
  - {at: 0, spawn: listener, as: a}
  - {at: 1t, event: signal.hit.hard, unit: a, value: 3}
expect: {at: 1t, that: world.trace == 1234, events: {kind: signal, name: signal.hit.hard, value: 3}}
---
name: stages follow each other, and the cooldown waits for the last
ironstep: 1
include: trio.yaml
abilities:
  combo:
    cooldown: 1s
    recast: 20t
    on_start: {call: note, with: stage}
    stages: [{cost: {mana: 1}}, {cost: {mana: 10}}]
script:
  - {at: 0, unit: a, do: [{grant: combo}, {activate: combo}]}
  - {at: 5t, activate: combo, unit: a}
expect:
  - {at: 0, that: ["next_stage(a, combo) == 2", "cooldown(a, combo) == 0"]}
  - {at: 5t, that: [world.trace == 12, a.mana == 89, "next_stage(a, combo) == 1", "cooldown(a, combo) == 1s"]}
