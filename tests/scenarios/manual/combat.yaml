# Aiming and sequences, from docs/reference/abilities.md, and hitstop, from docs/reference/movement.md.
name: an aim is known to the checks, the run and its procedures, and defaults to the target
ironstep: 2
vars: {seen: 0}
procedures: {note: {do: {set: self.seen, unit: self, to: aim.x * 10 + aim.y}}}
abilities: {mark: {if: aim.y >= 0, timeline: {at: 2t, call: note}}}
units: {man: {abilities: mark}}
script:
  - {at: 0, spawn: man, as: a, position: [1, 1]}
  - {at: 0, spawn: man, as: b, position: [5, 6]}
  - {at: 0, unit: a, activate: mark, aim: [3, 4]}
  - {at: 0, unit: b, activate: mark, aim: [3, -4]}
  - {at: 5t, unit: a, activate: mark, target: b}
  - {at: 10t, unit: a, activate: mark}
expect: [{at: 2t, that: [a.seen == 34, b.seen == 0]}, {at: 7t, that: a.seen == 56}, {at: 12t, that: a.seen == 11}]
---
name: a range includes its edge, and is measured to the edge of a building
ironstep: 2
vars: {uses: 0}
abilities: {poke: {range: 5, on_start: {set: self.uses, add: 1}}}
units: {man: {abilities: poke}, hall: {obstacle: {box: {length: 4, width: 4}}}}
script:
  - {at: 0, spawn: man, as: a, position: [0, 0]}
  - {at: 0, spawn: hall, as: h, position: [7, 0]}
  - {at: 1t, unit: a, activate: poke, aim: [3, 4]}
  - {at: 2t, unit: a, activate: poke, aim: [3, 4.001]}
  - {at: 3t, unit: a, activate: poke, target: h}
expect: [{at: 2t, that: a.uses == 1, events: {kind: ability_failed, flag: range}}, {at: 3t, that: a.uses == 2}]
---
name: an approach follows a target that walks away, round a wall, and runs no on_arrive
ironstep: 2
vars: {reach: 0, arrivals: 0}
space: {obstacles: [{box: {length: 1, width: 6}, at: [4, 0]}]}
abilities: {bite: {range: 1.5, approach: true, on_start: {set: self.reach, to: "distance(self, target)"}}}
units:
  wolf: {radius: 0.4, move: {speed: 8}, abilities: bite, on_arrive: {set: self.arrivals, add: 1}}
  deer: {move: {speed: 2}}
script:
  - {at: 0, spawn: wolf, as: a, position: [0, 0]}
  - {at: 0, spawn: deer, as: b, position: [8, 0]}
  - {at: 0, unit: b, seek: [50, 0]}
  - {at: 0, unit: a, activate: bite, target: b}
expect: {at: 3s, that: [a.reach > 1.3, a.reach <= 1.5, a.arrivals == 0, "distance(a, b) > 2"]}
---
name: a halt or a seek gives an approach up, and an aim that cannot be reached is refused in the end
ironstep: 2
vars: {uses: 0, refusals: 0}
space: {bounds: {length: 20, width: 20}}
abilities:
  blast: {range: 2, approach: true, on_start: {set: self.uses, add: 1}, on_fail: {set: self.refusals, add: 1}}
units: {man: {move: {speed: 12}, abilities: blast}}
script:
  - {at: 0, do: [{spawn: man, as: a, position: [0, 0]}, {spawn: man, as: b, position: [0, 0]}]}
  - {at: 0, spawn: man, as: c, position: [0, 0]}
  - {at: 0, each: {teams: all}, do: {activate: blast, aim: ["if(target == c, 30, 8)", 0]}}
  - {at: 5t, unit: a, halt: true}
  - {at: 5t, unit: b, seek: [8, 0]}
expect: {at: 2s, that: [a.uses == 0, b.uses == 0, b.position.x == 8, c.uses == 0, c.refusals == 1, c.position.x == 10]}
---
name: a freeze of 5 ticks delays everything by 5, whichever phase makes it
ironstep: 2
input: {buttons: [stop]}
vars: {ran: 0, fast: 0, notified: 0, beat: 0, faded: 0, arrived: 0, swept: 0, swings: 0}
tags: [cue]
animations: {wave: {duration: 30t, notifies: {at: 14t, event: cue}}}
sweeps:
  swing: {circle: 0.1, duration: 15t, teams: all, where: "false", on_end: {set: self.swept, to: tick}}
  touch: {circle: 0.1, teams: all, where: target == self, on_hit: {freeze: 5t}}
effects:
  pulse:
    duration: 20t
    period: 5t
    execute_on_apply: false
    on_execute: {set: self.beat, add: tick}
    on_expire: {set: self.faded, to: tick}
  fuse: {duration: 10t, on_expire: {freeze: 5t}}
abilities:
  slow: {timeline: {at: 12t, set: self.ran, to: tick}}
  quick: {rate: 2, timeline: {at: 26t, set: self.fast, to: tick}}
  in_runs: {timeline: {at: 10t, freeze: 5t}}
  in_hits: {timeline: {at: 10t, sweep: touch}}
  in_input: {button: stop, on_start: {freeze: 5t}}
units:
  man:
    move: {speed: 6}
    abilities: [slow, quick, in_runs, in_hits, in_input]
    on_event: {cue: {set: self.notified, to: tick}}
    on_arrive: {set: self.arrived, to: tick}
    on_spawn: [{activate: slow}, {activate: quick}, {apply: pulse}, {play: wave}, {sweep: swing}, {seek: {ahead: 2}}]
formulas:
  is_5_late: >-
    who.ran == free.ran + 5 and who.fast == free.fast + 5 and who.notified == free.notified + 5 and
    who.faded == free.faded + 5 and who.arrived == free.arrived + 5 and who.swept == free.swept + 5 and
    who.beat == free.beat + 10
script:
  - {at: 0, spawn: man, as: free, position: [0, 0]}
  - {at: 0, do: [{spawn: man, as: a, position: [0, 1]}, {unit: a, apply: fuse}]}
  - {at: 0, do: [{spawn: man, as: b, position: [0, 2]}, {unit: b, activate: in_runs}]}
  - {at: 0, do: [{spawn: man, as: c, position: [0, 3]}, {unit: c, activate: in_hits}]}
  - {at: 0, spawn: man, as: d, position: [0, 4]}
  - {at: 0, spawn: man, as: e, player: 0, position: [0, 5]}
  - {at: 10t, unit: d, freeze: 5t}
  - {at: 40t, each: {teams: all}, do: [{let: {who: target}}, {if: is_5_late, set: free.swings, add: 1}]}
inputs: {at: 10t, player: 0, buttons: stop}
expect: {at: 40t, that: [free.ran == 12, free.fast == 13, free.beat == 50, free.faded == 20, free.swings == 5]}
---
name: of two freezes the later end counts, and cooldowns and lifetimes do not wait
ironstep: 2
effects: {glow: {duration: 10t}}
abilities: {zap: {cooldown: 10t}}
units: {man: {abilities: zap}}
script:
  - {at: 0, spawn: man, as: a, lifetime: 30t}
  - {at: 0, unit: a, do: [{apply: glow}, {activate: zap}]}
  - {at: 2t, unit: a, freeze: 10t}
  - {at: 4t, unit: a, freeze: 3t}
  - {at: 6t, unit: a, freeze: 8t}
  - {at: 25t, unit: a, freeze: 20t}
expect:
  - {at: 10t, that: [frozen(a) == 4, "remaining(a, glow) == 8", "cooldown(a, zap) == 0"]}
  - {at: 21t, that: "instances(a, glow) == 1"}
  - {at: 22t, that: "instances(a, glow) == 0"}
  - {at: 30t, that: not exists(a)}
---
name: a buffered press waits out a freeze, and so does one that is made in it
ironstep: 2
input: {buttons: [punch, kick]}
vars: {punched: 0, kicked: 0}
abilities:
  busy: {duration: 6t, group: blocking}
  punch: {button: punch, buffer: 4t, group: blocking, on_start: {set: self.punched, to: tick}}
  kick: {button: kick, on_start: {set: self.kicked, to: tick}}
units: {man: {abilities: [busy, punch, kick]}}
script:
  - {at: 0, spawn: man, as: a, player: 0}
  - {at: 0, unit: a, activate: busy}
  - {at: 4t, unit: a, freeze: 10t}
inputs: [{at: 3t, player: 0, buttons: punch}, {at: 8t, player: 0, buttons: kick}, {at: 9t, player: 0, buttons: []}]
expect: {at: 20t, that: [a.punched == 16, a.kicked == 14]}
---
name: the longest sequence wins, a slow one is a plain press, and a double tap needs no button
ironstep: 2
input: {buttons: [punch], axes: [move_x, move_y]}
vars: {log: 0}
sequences:
  low: {steps: forward + punch}
  circle: {steps: [down, down_forward, forward, punch], within: 12t}
  tap: {steps: [back, neutral, back], within: 8t}
abilities:
  jab: {button: punch, on_start: {set: self.log, to: self.log * 10 + 1}}
  lunge: {button: low, on_start: {set: self.log, to: self.log * 10 + 2}}
  fireball: {button: circle, cooldown: 1s, on_start: {set: self.log, to: self.log * 10 + 3}}
  hop: {button: tap, on_start: {set: self.log, to: self.log * 10 + 4}}
units: {man: {abilities: [jab, lunge, fireball, hop]}}
script: {at: 0, spawn: man, as: a, player: 0, position: [0, 0]}
inputs:
  # 13 ticks from the last of `down` to the punch are one too many, and 12 are not.
  - {at: 1t, player: 0, axes: {move_y: -127}}
  - {at: 3t, player: 0, axes: {move_x: 90, move_y: -90}}
  - {at: 5t, player: 0, axes: {move_x: 127}}
  - {at: 7t, player: 0, axes: {move_x: 40}}
  - {at: 15t, player: 0, buttons: punch}
  - {at: 21t, player: 0, axes: {move_y: -127}}
  - {at: 23t, player: 0, axes: {move_x: 90, move_y: -90}}
  - {at: 25t, player: 0, axes: {move_x: 127}}
  - {at: 34t, player: 0, axes: {move_x: 127}, buttons: punch}
  # On its cooldown, the press goes to the next longest.
  - {at: 41t, player: 0, axes: {move_y: -127}}
  - {at: 42t, player: 0, axes: {move_x: 90, move_y: -90}}
  - {at: 43t, player: 0, axes: {move_x: 127}, buttons: punch}
  - {at: 50t, player: 0, axes: {move_x: -127}}
  - {at: 52t, player: 0, axes: {}}
  - {at: 54t, player: 0, axes: {move_x: -127}}
expect: {at: 80t, that: a.log == 1324}
---
name: an approach follows a range that changes on the way
ironstep: 2
vars: {reach: 4, casts: 0}
abilities: {bolt: {range: self.reach, approach: true, on_start: {set: self.casts, add: 1}}}
units: {mage: {move: {speed: 6}, abilities: bolt}}
script:
  - {at: 0, spawn: mage, as: mark, position: [10, 0]}
  - {at: 0, do: [{spawn: mage, as: a, position: [0, 0]}, {activate: bolt, unit: a, target: mark}]}
  - {at: 0, do: [{spawn: mage, as: b, position: [0, 0]}, {activate: bolt, unit: b, target: mark}]}
  - {at: 0, do: [{spawn: mage, as: c, position: [0, 0]}, {activate: bolt, unit: c, aim: [10, 0]}]}
  - {at: 5t, do: [{set: a.reach, to: 2}, {set: b.reach, to: 8}, {set: c.reach, to: 2}]}
expect:
  - {at: 100t, that: [a.position.x == 8, b.position.x == 2, c.position.x == 8]}
  - {at: 100t, that: [a.casts == 1, b.casts == 1, c.casts == 1]}
---
name: an approach that is in range at once gives up an earlier one, but no other ability does, and a seek goes on
ironstep: 2
vars: {casts: 0}
abilities: {bolt: {range: 4, approach: true, on_start: {set: self.casts, add: 1}}, shout: {range: 4}}
units: {mage: {move: {speed: 6}, abilities: [bolt, shout]}}
script:
  - {at: 0, do: [{spawn: mage, as: a, position: [0, 0]}, {activate: bolt, unit: a, aim: [10, 0]}]}
  - {at: 0, do: [{spawn: mage, as: b, position: [0, 0]}, {activate: bolt, unit: b, aim: [10, 0]}]}
  - {at: 0, do: [{spawn: mage, as: c, position: [0, 0]}, {seek: [10, 0], unit: c}]}
  - {at: 5t, activate: bolt, unit: a, aim: [1, 0]}
  - {at: 5t, activate: shout, unit: b, aim: [1, 0]}
  - {at: 5t, activate: bolt, unit: c, aim: [1, 0]}
expect: {at: 120t, that: [a.casts == 1, a.position.x == 0.5, b.casts == 1, b.position.x == 6, c.position.x == 10]}
---
name: what only falls needs no speed
ironstep: 2
units: {crate: {move: {gravity: 40}}}
script: [{at: 0, spawn: crate, as: a, position: [0, 0, 1], player: 0}, {at: 0, unit: a, seek: [5, 0]}]
expect: {at: 1s, that: [a.position.z == 0, a.position.x == 0]}
---
name: a constant can be the tick rate
ironstep: 2
tick_rate: rate
constants: {rate: slow, slow: 20, pause: 2s}
set_constants: {slow: 30}
expect: {at: 0, that: pause == 60}
