# Rules for a golden: a script that visits corners which random play seldom finds. corners.csv sends the commands.
ironstep: 1
name: Corners
input: {buttons: [fire, brace], axes: [move_x, move_y]}
tags: [ability.spell, ability.chant, wet, proud, blight, ping, spark]
vars: {notes: table}
space:
  obstacles: [{box: {length: 2, width: 2}, at: [6, 0]}, {circle: 1, at: [0, 6]}]
attributes:
  x: {}
  y: {}
  mana: {default: 10, min: 0}
  early: {meta: end_of_tick, on_resolve: {change: late, add: value}}
  late: {meta: end_of_tick, on_resolve: [{change: x, add: value}, {change: early, add: 1, if: value > 1}]}

effects:
  clock: {duration: 9t, modifiers: {attribute: y, add: elapsed + tick}}
  envy: {duration: 20t, modifiers: {attribute: y, add: "self.notes[source] + b.x + tick + enabled(pride)"}}
  tether: {duration: 40t, modifiers: {attribute: y, add: "distance(self, source) + source.x"}}
  rot:
    tags: blight
    duration: 12t
    period: 3t
    ongoing: {none: wet}
    stacking: {expire: one}
    modifiers: {attribute: x, add: snapshot(source.mana) + param.dose}
  cleanse: {removes: blight, cues: spark}
  glint: {duration: infinite, modifiers: {attribute: x, add: level}}

abilities:
  ritual:
    tags: ability.spell
    commit: manual
    cost: {mana: 6}
    cooldown: 30t
    when_active: overlap
    timeline: {at: 2t, commit: true}
  flurry:
    when_active: restart
    animation: first
    on_retrigger: {change: x, add: elapsed}
    on_event: {ping: {play: second, if: value == 1}}
  stand: {group: blocking, duration: 8t}
  chant:
    tags: ability.chant
    duration: 9t
    timeline: [{at: 1t, set_group: blocking}, {at: 2t, cue: spark, delay: 0}, {at: 4t, end: true}]
  brace:
    button: brace
    activation: on_grant
    duration: 5t
    on_press: {change: x, add: "active(self, brace) + player + caused_by(brace)"}
    on_release: {change: x, add: param.nothing}
  swagger: {triggers: {tag_present: proud}, duration: infinite}
  shoot:
    button: fire
    on_start: [{launch: bolt, angle: 0}, {launch: bolt, angle: 90}, {area: snare, position: [3, 0]}]

animations:
  first: {duration: 8t, notifies: [{at: 0, event: ping}, {at: 3t, event: ping, value: 1}]}
  second: {duration: 4t}
projectiles:
  bolt: {speed: 60, range: 20, pierce: 5, on_hit: [{change: x, add: 1}, {end: true, if: target == b}]}
areas:
  snare: {circle: 1, duration: 5t, on_hit: {change: x, add: target == b}}
items:
  ring: {effects: glint, ability: stand}
  wand: {type: tool, ability: chant}
features:
  pride: {units: dummy, tags: proud, abilities: swagger}

units:
  dummy:
    attributes: {x: 0, y: 0, mana: default, early: default, late: default}
    tags: spark
    radius: 0.5
    move: {speed: 30}
    slots: {finger: {}, hand: {type: tool}}
    abilities: [ritual, flurry, chant, brace, shoot]
players:
  attributes: {x: 0}
  on_join: [{give: ring}, {equip: ring, slot: finger}, {equip: wand}, {load_inventory: true}]
  on_leave: {change: x, add: 1}
commands:
  mark: {args: {whom: unit, amount: number}, do: {set: "self.notes[whom]", to: amount}}

script:
  - {at: 0, spawn: dummy, as: a, player: 0, position: [0, 0], attributes: {x: 3}}
  - {at: 0, spawn: dummy, as: b, position: [3, 0]}
  - {at: 0, spawn: dummy, as: ghost}
  - {at: 1t, unit: a, do: [{activate: ritual}, {activate: ritual}, {activate: flurry}, {equip: ring, slot: finger}]}
  - {at: 2t, unit: a, do: [{activate: flurry}, {activate: stand}, {activate: chant}, {set_level: 3}]}
  - {at: 5t, unit: a, do: [{change_cooldown: {tag: ability.spell}, divide: 2}, {cancel: {slot: finger}}]}
  - {at: 6t, unit: a, do: [{apply: clock}, {apply: envy, source: b}, {apply: tether, source: b}]}
  - {at: 8t, unit: b, do: [{change: early, add: 2}, {apply: rot, stacks: 2, params: {dose: 1}}]}
  - {at: 9t, unit: b, do: [{change: mana, add: 5}, {apply: rot, params: {dose: 2}}, {add_tag: wet}]}
  - {at: 14t, remove_tag: wet, unit: b}
  - {at: 15t, enable: pride}
  - {at: 16t, unit: ghost, do: [{teleport: [-4, 0]}, {seek: b, range: 0.1}, {activate: flurry}, {cancel: flurry}]}
  - {at: 18t, unit: a, do: [{unequip: finger}, {set_team: self.x + 100}, {activate: flurry}, {play: second}]}
  - {at: 24t, apply: cleanse, unit: b}
  - {at: 25t, destroy: b}
  - {at: 27t, unit: a, do: [{set: "self.notes[ghost]", to: 4}, {clear: self.notes}]}
