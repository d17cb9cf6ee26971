# Buttons, triggers and slots.
name: input goes to all of a player's units, oldest first, and to abilities in order of grant
ironstep: 1
include: [prelude.yaml]
abilities:
  first: {button: special, on_start: [{call: step, with: self.x + 1}]}
  second: {button: attack, on_start: [{call: step, with: self.x + 2}]}
units:
  knight: {attributes: {x: 0}}
script:
  - {at: 0, spawn: knight, as: c, player: 0, attributes: {x: 2}}
  - {at: 0, spawn: knight, as: d}
  - {at: 0, do: [{grant: first}, {grant: second}], unit: d}
  - {at: 0, do: [{grant: second}, {grant: first}], unit: c}
  - {at: 0, do: [{grant: first}, {grant: second}], unit: a}
inputs:
  - {at: 1t, player: 0, buttons: [attack, special]}
expect:
  - {at: 1t, that: [a.trace == 1243]}
---
name: held buttons come first, then presses, then releases
ironstep: 1
include: [prelude.yaml]
abilities:
  aim: {button: special, duration: infinite, on_release: [{call: step, with: 3}]}
  jab: {button: dash, on_start: [{call: step, with: 2}]}
  fire: {button: attack, activation: while_held, duration: 1s, on_start: [{call: step, with: 1}]}
script:
  - {at: 0, do: [{grant: aim}, {grant: jab}, {grant: fire}], unit: a}
inputs:
  - {at: 0, player: 0, buttons: [special]}
  - {at: 1t, player: 0, buttons: [attack, dash]}
expect:
  - {at: 1t, that: [a.trace == 123, "active(a, aim)"]}
---
name: the press that starts a held ability neither starts it twice nor reaches its on_press
ironstep: 1
include: [prelude.yaml]
abilities:
  fire: {button: attack, activation: while_held, on_start: [{change: starts, add: 1}]}
  beam: {button: attack, activation: while_held, when_active: overlap, duration: 10t, on_start: [{call: step, with: 1}], on_press: [{call: step, with: 2}]}
script:
  - {at: 0, do: [{grant: fire}, {grant: beam}], unit: a}
inputs:
  - {at: 1t, player: 0, buttons: [attack]}
  - {at: 4t, player: 0, buttons: []}
  - {at: 5t, player: 0, buttons: [attack]}
expect:
  - {at: 1t, that: [a.starts == 1, a.trace == 1]}
  - {at: 3t, that: [a.starts == 3, a.trace == 1]}
  - {at: 5t, that: [a.starts == 4, a.trace == 12]}
---
name: a press tries a running ability that has no on_press
ironstep: 1
include: [prelude.yaml]
abilities:
  swing: {button: attack, when_active: restart, duration: 1s, on_start: [{call: step, with: 1}], on_end: [{call: step, with: 2}]}
script:
  - {at: 0, grant: swing, unit: a}
inputs:
  - {at: 1t, player: 0, buttons: [attack]}
  - {at: 2t, player: 0, buttons: []}
  - {at: 3t, player: 0, buttons: [attack]}
expect:
  - {at: 3t, that: [a.trace == 121]}
---
name: a refused press is lost, and a held ability starts as soon as it can
ironstep: 1
include: [prelude.yaml]
abilities:
  jab: {button: attack, require: [state.ready], on_start: [{call: step, with: 9}]}
  fire: {button: attack, activation: while_held, require: [state.ready], cooldown: 3t, on_start: [{call: step, with: tick}]}
script:
  - {at: 0, do: [{grant: jab}, {grant: fire}], unit: a}
  - {at: 2t, add_tag: state.ready, unit: a}
inputs:
  - {at: 1t, player: 0, buttons: [attack]}
expect:
  - {at: 9t, that: [a.trace == 258]}
---
name: after blocked input a held button must be pressed anew
ironstep: 1
include: [prelude.yaml]
abilities:
  fire: {button: attack, activation: while_held, on_start: [{call: step, with: tick}]}
script:
  - {at: 0, grant: fire, unit: a}
  - {at: 2t, add_tag: input.blocked, unit: a}
  - {at: 4t, remove_tag: input.blocked, unit: a}
inputs:
  - {at: 1t, player: 0, buttons: [attack]}
  - {at: 6t, player: 0, buttons: []}
  - {at: 7t, player: 0, buttons: [attack]}
expect:
  - {at: 8t, that: [a.trace == 178]}
---
name: blocking is per unit, loses a release, and stops neither actions nor a press in the tick that it ends
ironstep: 1
include: [prelude.yaml]
abilities:
  aim: {button: special, duration: infinite, on_release: [{call: step, with: self.x}]}
  jab: {button: attack, on_start: [{call: step, with: self.x + 4}]}
effects:
  daze: {duration: 3t, grants: {tags: [input.blocked]}}
units:
  knight: {attributes: {x: 1}, abilities: [aim, jab]}
script:
  - {at: 0, spawn: knight, as: c, player: 2}
  - {at: 0, spawn: knight, as: d, player: 2, attributes: {x: 2}}
  - {at: 2t, apply: daze, unit: c}
  - {at: 4t, activate: jab, unit: c}
inputs:
  - {at: 1t, player: 2, buttons: [special]}
  - {at: 3t, player: 2, buttons: []}
  - {at: 5t, player: 2, buttons: [attack]}
expect:
  - {at: 5t, that: [a.trace == 2556]}
---
name: an ability granted twice takes one press
ironstep: 1
include: [prelude.yaml]
abilities:
  jab: {button: attack, on_start: [{call: step, with: level}]}
effects:
  gift: {duration: infinite, grants: {abilities: [jab]}}
script:
  - {at: 0, grant: jab, level: 2, unit: a}
  - {at: 0, apply: gift, level: 3, unit: a}
inputs:
  - {at: 1t, player: 0, buttons: [attack]}
expect:
  - {at: 1t, that: [a.trace == 2]}
---
name: a button that is down already is no press for a new ability or a new unit
ironstep: 1
include: [prelude.yaml]
abilities:
  jab: {button: attack, on_start: [{call: step, with: 9}]}
  fire: {button: attack, activation: while_held, duration: 1s, on_start: [{call: step, with: 1}]}
units:
  knight: {abilities: [jab]}
script:
  - {at: 2t, do: [{grant: jab}, {grant: fire}], unit: a}
  - {at: 2t, spawn: knight, player: 0}
inputs:
  - {at: 1t, player: 0, buttons: [attack]}
expect:
  - {at: 3t, that: [a.trace == 1]}
---
name: manual ignores presses and releases while it runs
ironstep: 1
include: [prelude.yaml]
abilities:
  secret: {activation: manual, button: attack, duration: infinite, on_start: [{call: step, with: 1}], on_press: [{call: step, with: 9}], on_release: [{call: step, with: 9}]}
script:
  - {at: 0, do: [{grant: secret}, {activate: secret}], unit: a}
inputs:
  - {at: 1t, player: 0, buttons: [attack]}
  - {at: 2t, player: 0, buttons: []}
expect:
  - {at: 2t, that: [a.trace == 1]}
---
name: a slot's button replaces the ability's, and a slot with none leaves it
ironstep: 1
include: [prelude.yaml]
abilities:
  slash: {button: attack, on_start: [{call: step, with: tick}]}
  kick: {button: dash, on_start: [{call: step, with: tick}]}
  secret: {activation: manual, on_start: [{call: step, with: 9}]}
units:
  knight: {slots: {weapon: {default: slash, button: special}, boot: {default: kick}, ring: {default: secret, button: special}}}
script:
  - {at: 0, spawn: knight, player: 2}
inputs:
  - {at: 1t, player: 2, buttons: [attack]}
  - {at: 2t, player: 2, buttons: [special]}
  - {at: 3t, player: 2, buttons: [dash]}
expect:
  - {at: 3t, that: [a.trace == 23]}
---
name: two slots with one ability each use their own grant
ironstep: 1
include: [prelude.yaml]
abilities:
  slash: {when_active: overlap, duration: infinite, on_start: [{call: step, with: level}], on_cancel: [{call: step, with: level + 5}]}
items:
  sword: {ability: slash, level: 2}
  dagger: {ability: slash, level: 3}
units:
  knight: {slots: {right: {button: attack}, left: {button: special}}}
script:
  - {at: 0, spawn: knight, as: c, player: 2}
  - {at: 0, do: [{equip: sword, slot: right}, {equip: dagger, slot: left}], unit: c}
  - {at: 3t, unequip: left, unit: c}
inputs:
  - {at: 1t, player: 2, buttons: [special]}
  - {at: 2t, player: 2, buttons: [attack]}
expect:
  - {at: 3t, that: [a.trace == 328, "active(c, slash) == 1"]}
---
name: a slot's old grant is revoked before the new one is made
ironstep: 1
include: [prelude.yaml]
abilities:
  old: {activation: on_grant, duration: infinite, on_cancel: [{call: step, with: "1 + granted(self, new)"}]}
  new: {activation: on_grant, on_start: [{call: step, with: "2 + granted(self, old)"}]}
items:
  sword: {ability: new}
  stone: {}
units:
  knight: {slots: {weapon: {default: old}}}
script:
  - {at: 0, spawn: knight, as: c}
  - {at: 1t, equip: sword, slot: weapon, unit: c}
  - {at: 2t, revoke: new, unit: c}
  - {at: 3t, equip: stone, slot: weapon, unit: c}
expect:
  - {at: 2t, that: [a.trace == 12, "granted(c, new)"]}
  - {at: 3t, that: ["granted(c, old)", "not granted(c, new)"]}
---
name: triggers match child tags, in order of grant, once an ability
ironstep: 1
include: [prelude.yaml]
abilities:
  first: {triggers: [{event: signal}, {event: signal.hit}], on_start: [{call: step, with: 1}]}
  second: {triggers: [{event: signal.hit}], on_start: [{call: step, with: 2}]}
effects:
  gift: {duration: infinite, grants: {abilities: [second]}}
script:
  - {at: 0, do: [{grant: second}, {grant: first}, {apply: gift}], unit: a}
  - {at: 1t, event: signal.hit, unit: a}
  - {at: 2t, event: signal, unit: a}
expect:
  - {at: 2t, that: [a.trace == 211]}
---
name: a triggered run has no target, even when another unit sent the event
ironstep: 1
include: [prelude.yaml]
abilities:
  poke: {on_start: [{event: signal.hit, value: 3}]}
  react: {triggers: {event: signal.hit}, on_start: [{change: seen, override: value * 100 + exists(target) * 10 + source.x}]}
script:
  - {at: 0, do: [{grant: react}, {change: x, override: 2}], unit: b}
  - {at: 0, do: [{grant: poke}, {activate: poke, target: b}], unit: a}
expect:
  - {at: 0, that: [b.seen == 302, a.seen == 0]}
---
name: tag_added fires when the count leaves zero, and not on grant
ironstep: 1
include: [prelude.yaml]
abilities:
  react: {triggers: {tag_added: color}, duration: 1t, on_start: [{call: step, with: tick}], on_cancel: [{call: step, with: 9}]}
script:
  - {at: 0, add_tag: color.red, unit: a}
  - {at: 1t, grant: react, unit: a}
  - {at: 2t, add_tag: color.blue, unit: a}
  - {at: 3t, do: [{remove_tag: color.red}, {remove_tag: color.blue}], unit: a}
  - {at: 4t, do: [{add_tag: color.dark.red}, {remove_tag: color.dark.red}], unit: a}
expect:
  - {at: 6t, that: [a.trace == 4]}
---
name: tag_present fires on grant, and is cancelled when the last count goes
ironstep: 1
include: [prelude.yaml]
abilities:
  stance: {triggers: {tag_present: color}, duration: infinite, cancellable: false, on_start: [{call: step, with: tick}], on_cancel: [{call: step, with: tick}]}
script:
  - {at: 0, add_tag: color.red, unit: a}
  - {at: 1t, grant: stance, unit: a}
  - {at: 2t, add_tag: color.blue, unit: a}
  - {at: 3t, remove_tag: color.red, unit: a}
  - {at: 4t, remove_tag: color.blue, unit: a}
  - {at: 5t, add_tag: color.blue, unit: a}
expect:
  - {at: 6t, that: [a.trace == 145]}
---
name: tag_present never retries, and cancels only the runs that it started
ironstep: 1
include: [prelude.yaml]
abilities:
  stance: {triggers: {tag_present: color.red}, require: [state.ready], duration: infinite, on_start: [{call: step, with: tick}]}
script:
  - {at: 0, grant: stance, unit: a}
  - {at: 1t, add_tag: color.red, unit: a}
  - {at: 2t, add_tag: state.ready, unit: a}
  - {at: 3t, activate: stance, unit: a}
  - {at: 4t, remove_tag: color.red, unit: a}
expect:
  - {at: 5t, that: [a.trace == 3, "active(a, stance)"]}
---
name: tags that come together trigger in order of grant, once an ability
ironstep: 1
include: [prelude.yaml]
abilities:
  first: {triggers: [{tag_added: color.blue}], on_start: [{call: step, with: 1}]}
  second: {triggers: [{tag_added: color.red}, {tag_added: color.blue}], on_start: [{call: step, with: 2}]}
  third: {triggers: [{tag_present: color.red}], on_start: [{call: step, with: 3}]}
effects:
  paint: {duration: infinite, grants: {tags: [color.red, color.blue]}}
script:
  - {at: 0, do: [{grant: first}, {grant: second}, {grant: third}, {apply: paint}], unit: a}
expect:
  - {at: 0, that: [a.trace == 123]}
---
name: an effect that grants a tag and the ability that it triggers starts it once
ironstep: 1
include: [prelude.yaml]
abilities:
  stance: {triggers: [{tag_present: color.red}], on_start: [{call: step, with: 1}]}
effects:
  paint: {duration: infinite, grants: {tags: [color.red], abilities: [stance]}}
script:
  - {at: 0, apply: paint, unit: a}
expect:
  - {at: 0, that: [a.trace == 1]}
---
name: a tag that is handed from one effect to another never leaves zero
ironstep: 1
include: [prelude.yaml]
abilities:
  react: {triggers: [{tag_added: color}], on_start: [{call: step, with: tick}]}
effects:
  day: {duration: infinite, ongoing: {none: [state.ready]}, grants: {tags: [color.red]}}
  night: {duration: infinite, ongoing: [state.ready], grants: {tags: [color.blue]}}
script:
  - {at: 1t, do: [{grant: react}, {apply: day}, {apply: night}], unit: a}
  - {at: 2t, add_tag: state.ready, unit: a}
expect:
  - {at: 2t, that: [a.trace == 1, "has(a, color.blue)"]}
---
name: commands come after timelines and before the script, by rising seat on even ticks and falling on odd
ironstep: 1
include: [prelude.yaml]
abilities:
  slow: {timeline: [{at: 2t, do: [{call: step, with: 1}]}]}
commands:
  mark: {args: {n: number}, do: [{call: step, with: n}]}
script:
  - {at: 0, do: [{grant: slow}, {activate: slow}], unit: a}
  - {at: 2t, do: [{call: step, with: 4}]}
inputs:
  - {at: 2t, player: 1, commands: [{command: mark, with: 3}]}
  - {at: 2t, player: 0, commands: [{command: mark, with: 2}]}
  - {at: 3t, player: 0, commands: [{command: mark, with: 7}]}
  - {at: 3t, player: 1, commands: [{command: mark, with: 5}, {command: mark, with: 6}]}
expect:
  - {at: 3t, that: [a.trace == 1234567]}
---
name: a row of inputs holds until that player's next, in whatever order they are written
ironstep: 1
include: [prelude.yaml]
abilities:
  fire: {button: attack, activation: while_held, on_start: [{change: starts, add: 1}]}
script:
  - {at: 0, grant: fire, unit: a}
inputs:
  - {at: 8t, player: 0, buttons: []}
  - {at: 3t, player: 1, buttons: []}
  - {at: 2t, player: 0, buttons: attack}
expect:
  - {at: 20t, that: [a.starts == 6]}
  - {at: 4t, that: [a.starts == 3]}
---
name: areas hit after timelines and before commands, and movement comes between input and mailboxes
ironstep: 1
include: [prelude.yaml]
input: {axes: [move_x, move_y]}
attributes:
  mail: {meta: end_of_tick, on_resolve: [{call: step, with: 5 + self.position.x}]}
abilities:
  slow: {timeline: [{at: 1t, area: field}, {at: 1t, call: step, with: 1}]}
  jab: {button: attack, on_start: [{call: step, with: 4 + self.position.x}, {change: mail, add: 1}]}
areas:
  field: {circle: 1, teams: all, duration: 1s, on_hit: [{call: step, with: 2}]}
commands:
  mark: {do: [{call: step, with: 3}]}
units:
  runner: {attributes: {mail: default}, abilities: [slow, jab], move: {speed: 60}}
script:
  - {at: 0, spawn: runner, as: c, player: 2, position: [0, 0]}
  - {at: 0, activate: slow, unit: c}
inputs:
  - {at: 1t, player: 2, buttons: [attack], axes: {move_x: 127}, commands: [{command: mark}]}
expect:
  - {at: 1t, that: [a.trace == 12346]}
