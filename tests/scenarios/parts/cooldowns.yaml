name: what is left of a cooldown can be changed in four ways
ironstep: 1
include: trio.yaml
abilities:
  cast: {cooldown: 10s}
script:
  - {at: 0, unit: a, do: [{grant: cast}, {activate: cast}]}
  - {at: 1s, change_cooldown: cast, unit: a, add: -1s}
  - {at: 2s, change_cooldown: cast, unit: a, multiply: 2}
  - {at: 4s, change_cooldown: cast, unit: a, divide: 4}
  - {at: 5s, change_cooldown: cast, unit: a, override: 30t}
  - {at: 5s + 1t, change_cooldown: cast, unit: a, add: -1s}
expect:
  - {at: 1s, that: "cooldown(a, cast) == 8s"}
  - {at: 2s, that: "cooldown(a, cast) == 14s"}
  - {at: 4s, that: "cooldown(a, cast) == 3s"}
  - {at: 5s, that: "cooldown(a, cast) == 30t"}
  - {at: 5s + 1t, that: "cooldown(a, cast) == 0"}
---
name: a change by tag reaches a shared group once
ironstep: 1
include: trio.yaml
abilities:
  fire: {tags: kind.fire.blue, cooldown: 5s, cooldown_group: flames}
  flare: {tags: kind.fire, cooldown: 5s, cooldown_group: flames}
  ember: {tags: kind.fire, cooldown: 3s}
  frost: {tags: kind.ice, cooldown: 5s}
script:
  - {at: 0, unit: a, do: [{grant: fire}, {grant: flare}, {grant: ember}, {grant: frost}]}
  - {at: 0, unit: a, do: [{activate: fire}, {activate: ember}, {activate: frost}]}
  - {at: 0, change_cooldown: {tag: kind.fire}, unit: a, add: -1s}
  - {at: 1s, change_cooldown: {group: flames}, unit: a, override: 1s}
expect:
  - {at: 0, that: ["cooldown(a, flare) == 4s", "cooldown(a, ember) == 2s", "cooldown(a, frost) == 5s"]}
  - {at: 1s, that: ["cooldown(a, fire) == 1s", "cooldown(a, flare) == 1s"]}
---
name: override starts the cooldown of an ability that was ready
ironstep: 1
include: trio.yaml
abilities:
  cast: {cooldown: 1s}
script: {at: 0, unit: a, do: [{grant: cast}, {change_cooldown: cast, override: 4s}, {activate: cast}]}
expect: {at: 0, that: "cooldown(a, cast) == 4s", events: {kind: ability_failed, flag: cooldown}}
---
name: a global cooldown holds up every ability that shares it
ironstep: 1
include: trio.yaml
abilities:
  fire: {cooldown: 5s, shared_cooldowns: {global: 1s}, on_start: {call: note, with: 1}}
  frost: {shared_cooldowns: {global: 30t}, on_start: {call: note, with: 2}}
  kick: {on_start: {call: note, with: 3}}
script:
  - {at: 0, unit: a, do: [{grant: fire}, {grant: frost}, {grant: kick}]}
  - {at: 0, unit: a, do: [{activate: fire}, {activate: frost}, {activate: kick}]}
  - {at: 59t, every: 1t, until: 61t, activate: frost, unit: a}
expect:
  - {at: 0, that: [world.trace == 13, "cooldown(a, fire) == 5s", "cooldown(a, frost) == 1s", "cooldown(a, kick) == 0"]}
  - {at: 59t, that: world.trace == 13}
  - {at: 61t, that: [world.trace == 132, "cooldown(a, frost) == 29t"]}
---
name: haste cannot take a cooldown below its minimum
ironstep: 1
include: trio.yaml
abilities:
  cast: {cooldown: 20s / self.power, min_cooldown: 1s}
script:
  - {at: 0, change: power, unit: b, override: 100}
  - {at: 0, unit: a, do: [{grant: cast}, {activate: cast}]}
  - {at: 0, unit: b, do: [{grant: cast}, {activate: cast}]}
expect: {at: 0, that: ["cooldown(a, cast) == 2s", "cooldown(b, cast) == 1s"]}
---
name: charges come back one after another
ironstep: 1
include: trio.yaml
abilities:
  blink: {cooldown: 1s, charges: 3, on_start: {change: hits, add: 1}}
script:
  - {at: 0, grant: blink, unit: a}
  - {at: 10t, every: 10t, until: 40t, activate: blink, unit: a}
expect:
  - {at: 0, that: "charges(a, blink) == 3"}
  - {at: 10t, that: ["charges(a, blink) == 2", "cooldown(a, blink) == 0"]}
  - {at: 40t, that: [a.hits == 3, "charges(a, blink) == 0", "cooldown(a, blink) == 30t"]}
  - {at: 69t, that: "charges(a, blink) == 0"}
  - {at: 70t, that: "charges(a, blink) == 1"}
  - {at: 130t, that: "charges(a, blink) == 2"}
  - {at: 189t, that: "charges(a, blink) == 2"}
  - {at: 10s, that: "charges(a, blink) == 3"}
---
name: taking a whole cooldown off gives one charge back
ironstep: 1
include: trio.yaml
abilities:
  blink: {cooldown: 1s, charges: 2}
script:
  - {at: 0, unit: a, do: [{grant: blink}, {activate: blink}, {activate: blink}]}
  - {at: 10t, change_cooldown: blink, unit: a, add: -1s}
expect:
  - {at: 10t, that: "charges(a, blink) == 1"}
  - {at: 59t, that: "charges(a, blink) == 1"}
  - {at: 60t, that: "charges(a, blink) == 2"}
---
name: the time left of effects changes by name and by tag, and the period goes on
ironstep: 1
include: trio.yaml
effects:
  burn: {tags: kind.fire.blue, duration: 2s, period: 1s, modifiers: {attribute: hits, add: 1}}
  chill: {tags: kind.ice, duration: 4s}
script:
  - {at: 0, unit: a, do: [{apply: burn}, {apply: chill}]}
  - {at: 30t, change_duration: {tag: kind.fire}, unit: a, add: 2s}
  - {at: 1s, change_duration: chill, unit: a, multiply: 0.5}
expect:
  - {at: 30t, that: "remaining(a, burn) == 3.5s", events: {kind: effect_changed, name: burn}}
  - {at: 1s, that: "remaining(a, chill) == 1.5s"}
  - {at: 4s, that: [a.hits == 5, "instances(a, burn) == 0"]}
---
name: an effect left with no time expires, and an infinite one ignores arithmetic
ironstep: 1
include: trio.yaml
effects:
  chill: {duration: 4s, on_expire: {change: hits, add: 1}}
script:
  - {at: 0, unit: a, do: [{apply: chill}, {apply: boost}]}
  - {at: 1s, unit: a, do: [{change_duration: chill, add: -5s}, {change_duration: boost, multiply: 0.5}]}
  - {at: 2s, change_duration: boost, unit: a, override: 1s}
expect:
  - {at: 61t, that: [a.hits == 1, "instances(a, chill) == 0", "remaining(a, boost) == infinite"]}
  - {at: 179t, that: a.power == 15}
  - {at: 3s, that: a.power == 10}
