# Rules for a golden, not a game: the mechanisms that the arena leaves out, driven by random input and a script.
ironstep: 1
name: Workshop
tick_rate: 30
input:
  buttons: [b1, b2, b3, b4, b5, b6, b7, b8]
  axes: [move_x, move_y, aim_x, aim_y]
tags:
  - ability.melee
  - ability.spell
  - state.wet
  - state.busy
  - state.stunned
  - state.flying
  - buff.might
  - debuff.burn
  - debuff.curse
  - signal.ping
  - signal.strike
  - damage.fire
  - cue.flame
  - cue.hum
  - cue.bang
cause_params: [heat]
init_states: [cold, warm, hot]
curves: {growth: {1: 1, 3: 2, 9: 5}}
vars: {rival: 0, debts: table}
space:
  bounds: {length: 14, width: 10}
  obstacles: [{circle: 1, at: [3, 2]}, {box: {length: 3, width: 1}, at: [-3, -2], angle: 30}]

attributes:
  max_health: {default: 200, min: 1}
  health:
    default: 200
    min: 0
    max: max_health
    on_max_change: keep_missing
    on_min: [{change: health, override: self.max_health}, {change: deaths, add: 1}]
  max_mana: {default: 50}
  mana: {default: 50, min: 0, max: max_mana, regen: {add: 3, every: 5t, delay: 10t}, on_max: {change: tally, add: 1}}
  power: {default: 10, on_change: {change: tally, add: abs(value)}}
  armour: {default: 5, min: 0, max: 40}
  damage: {meta: immediate, on_resolve: {change: health, add: -value}}
  bruises: {meta: end_of_tick, on_resolve: {change: damage, add: "max(0, value - self.armour / 4)"}}
  deaths: {}
  tally: {}
  rank: {}
attribute_sets:
  body:
    {max_health: default, health: default, max_mana: default, mana: default, power: default, armour: default,
     damage: default, bruises: default, deaths: default, tally: default, rank: default}

effects:
  wound:
    chance: 0.9
    modifiers: [{attribute: bruises, add: "snapshot(source.power) * random(0.5, 1.5)"}]
    on_apply: [{set: "target.debts[source]", add: 1}, {set: target.rival, to: source}]
  burn:
    tags: [debuff.burn, damage.fire]
    duration: 2s
    period: 10t
    ongoing: {none: state.wet}
    on_resume: execute_and_reset
    cues: cue.flame
    stacking: {by: source, limit: 3, duration: extend, max_duration: 4s, expire: one, overflow: clear}
    modifiers: {attribute: damage, add: 1 + cause.heat}
    on_overflow: {cue: cue.bang, params: {size: stacks}}
  curse:
    tags: debuff.curse
    duration: 3s
    require: {any: [state.wet, state.busy, state.flying]}
    remove_when: state.stunned
    stacking: {limit: 2, level: highest, overflow: deny, duration: keep}
    modifiers:
      - {attribute: power, divide: 1.5}
      - {attribute: armour, compound: 0.8, channel: 1}
      - {attribute: max_mana, add: -10}
      - {attribute: max_health, add_final: -source.power}
  might:
    tags: buff.might
    duration: 1s + 5 * level
    grants: {abilities: shove}
    modifiers:
      - {attribute: power, add: 2 * level, group: blessing}
      - {attribute: armour, add: self.power / 2}
      - {attribute: armour, override: 30, if: self.health < 40}
    on_remove: {change: tally, multiply: 0.5}
  soaked: {duration: 25t, grants: {tags: state.wet}, removes: debuff.curse}
  dazed: {duration: 8t, grants: {tags: [state.stunned, input.blocked]}}
  ward:
    duration: 3s
    vars: {left: 15}
    immune_to: debuff.curse
    intercept:
      - incoming: damage
        priority: 1
        do:
          - {let: {taken: "min(value, left)"}}
          - {set: value, add: -taken}
          - {set: left, add: -taken}
          - {refuse: true, if: value == 0}
          - {end: true, if: left == 0}
      - {incoming_effect: {tag: debuff.burn}, do: {set: value, divide: 2}}
  kindling:
    duration: infinite
    intercept:
      - {outgoing: damage, if: caused_by(damage.fire), do: [{set: value, multiply: 1.5}, {set: cause.heat, to: 0}]}
      - {outgoing_effect: dazed, if: "random(0, 1) < 0.3", do: {refuse: true}}
  keen: {duration: infinite, modifiers: {attribute: power, add: level + item.edge}}
  light: {duration: infinite, stacking: {by: target}, modifiers: {attribute: armour, add: -1}}
  heartbeat:
    duration: 20t
    period: 7t
    stacking: {expire: never}
    on_execute: {event: signal.ping, value: elapsed, target: self.rival}

abilities:
  slash:
    tags: ability.melee
    group: blocking
    when_active: restart
    duration: 12t
    rate: 1 + self.rank / 4
    timeline:
      - {at: 0, play: swing, rate: 1.5}
      - {at: 0, sweep: blade}
      - {at: 2t + level, set_group: replaceable}
    on_hit: {apply: wound}
    on_retrigger: {change: tally, add: 1, unit: self}
    on_avatar: {cue: cue.hum, duration: 1s}
    on_revoke: {change: tally, add: -1}
  poke:
    tags: ability.melee
    on_start: {each: {box: {length: 3, width: 2}, lowest: target.health, limit: 2}, do: {apply: wound}}
  drink: {duration: 4t, on_end: {apply: soaked}}
  fireball:
    tags: ability.spell
    button: b2
    cost: {mana: 8}
    item_cost: {coal: 1}
    cooldown: 12t
    min_cooldown: 5t
    on_start: {launch: ember, count: 2, spread: 20, target: self.rival, cause: {params: {heat: level}, tags: damage.fire}}
    on_fail: {give: coal, count: 2}
  hex:
    tags: ability.spell
    button: b3
    group: replaceable
    commit: manual
    custom_costs: {if: self.tally >= 1, pay: {change: tally, add: -1}}
    owns: state.busy
    vars: {presses: 0, cursed: table}
    timeline:
      - {at: 0, cue: cue.hum, loop: true, tied: true}
      - {at: 0, wait: signal.ping, timeout: 6t}
      - {at: 1t, commit: true}
      - at: 2t
        each: {circle: 6, highest: target.power}
        do: [{apply: curse, level: "floor(random(1, 3))"}, {set: "cursed[target]", to: presses}]
      - {at: 3t, each: {in: cursed}, do: {apply: dazed, if: "value > 0 or not timed_out"}}
    on_press: {set: presses, add: 1}
    on_release: {change: mana, add: 1, unit: self}
    on_cancel: {change_cooldown: fireball, add: -3t, unit: self}
  rally:
    button: b4
    cooldown: 1s
    charges: 2
    when_active: overlap
    duration: 1.5s
    on_start:
      - {apply: might, level: "floor(random(1, 4))"}
      - {apply: light, stacks: 2, tied: true}
      - {area: banner, tied: true}
      - {spawn: drone, owner: self, tied: true, position: {ahead: 1}}
  shove:
    button: b5
    on_start:
      - {find: {cone: {radius: 4, angle: 200}, teams: enemies, nearest: true}, as: foe}
      - {push: 2, duration: 4t, unit: foe}
      - {dash: 1, away_from: foe, if: exists(foe)}
  shield:
    button: b6
    cooldown: 2s
    on_start: [{apply: ward}, {change_duration: {tag: debuff}, multiply: 0.5}, {remove: burn, stacks: 1}]
  echo:
    triggers: [{event: signal.ping}, {tag_added: state.wet}]
    cooldown: 1s
    on_start: [{cue: cue.bang, delay: 5t, params: {size: value}, unit: self}, {face: target, if: exists(target)}]
  flap: {duration: 10t, owns: state.flying, on_start: {teleport: {of: self, z: 1, x: "random(-2, 2)"}}}
  glow: {activation: on_grant, duration: infinite, cues: cue.hum}

relationships:
  - {tag: ability.spell, require: {none: state.stunned}}
  - {set: novice, tag: ability.melee, blocks: ability.spell}
  - {set: master, tag: ability.spell, cancels: ability.melee}

animations:
  swing: {duration: 12t, notifies: {at: 5t, event: signal.strike}}
sweeps:
  blade: {cone: {radius: 3, angle: 240}, trace: signal.strike, extra_ticks: 1}
projectiles:
  ember:
    speed: 12
    radius: 0.6
    duration: 1s
    homing: 360
    pierce: 1
    on_hit: {apply: burn}
    on_obstacle: {area: puddle, position: [here.x, here.y]}
areas:
  puddle: {circle: 1.5, duration: 1s, teams: all, on_enter: {add_tag: state.wet}, on_exit: {remove_tag: state.wet}}
  banner: {box: {length: 5, width: 5}, attached: true, teams: allies, aura: light, on_hit: {change: mana, add: 2}}

items:
  sword: {type: weapon, ability: slash, level: 2, effects: keen, params: {edge: 2}}
  sabre: {type: weapon, ability: slash, effects: keen, params: {edge: 1}}
  flask: {type: flask, ability: drink, consumable: true, max_count: 3}
  coal: {}

components:
  papers: {states: {warm: {if: self.rank > 0}}}
  kit:
    states: {hot: {wait_for: {all: warm}, do: {load_inventory: true}}}
    listen: {component: papers, do: {change: tally, add: value}}
  wings: {states: {hot: {wait_for: {kit: warm}, do: {cue: cue.bang}}}}
features:
  flight:
    units: [tinker, drone]
    tags: state.flying
    components: wings
    effects: light
    abilities: glow
    input: {b8: flap}
    on_enable: {change: tally, add: 1, unit: world}
    on_disable: {change: tally, add: 10, unit: world}
    on_add: {cue: cue.flame, loop: true}
    on_remove: {stop_cue: cue.flame}

units:
  tinker:
    attribute_sets: body
    radius: 0.5
    move: {speed: 4}
    inventory: true
    slots: {hand: {type: weapon, default: poke, button: b1}, belt: {type: flask, button: b7}}
    components: [kit, papers]
    effects: [kindling, heartbeat]
    abilities: [fireball, hex, rally, shield, echo]
    relationships: novice
    on_ready: {call: supply}
    on_level: {change: max_health, add: 10 * value}
    on_possess: {change: tally, add: 2}
    on_unpossess: {clear: self.debts}
  drone:
    attribute_sets: body
    radius: 0.3
    move: {speed: 3}
    slots: {hand: {item: sabre}}
    on_spawn: [{seek: ["random(-6, 6)", "random(-4, 4)"]}, {activate: {slot: hand}}]
    on_destroy: {change: tally, add: size(self.debts), unit: self.owner}

world: {attributes: {tally: 0}}
teams: {attributes: {tally: 0}}
players:
  attributes: {tally: 0}
  on_join: {spawn: tinker, player: player, team: player % 2, position: [2 * player - 3, 0]}

procedures:
  supply:
    do: [{give: sword}, {give: sabre}, {give: flask, count: 2}, {equip: sword}, {equip: flask}]
  # Reads a little of everything into the state, so that the golden notices a change in any of it.
  survey:
    do:
      change: tally
      unit: target.player
      add: >-
        sqrt(target.health) + pow(1.5, target.level) + sin(target.facing) * cos(tick) + curve(growth, target.deaths)
        + clamp(base(target.power), 0, 9) + ceil(target.position.x) + round(target.position.y) + count(target, state)
        + stacks_of(target, burn) + min(remaining(target, might), 99) + granted(target, shove) + charges(target, rally)
        + next_stage(target, slash) + carries(target, coal) + ready(target) + reached(target, wings, warm)
        + enabled(flight) + pressed(target, b1) + enemies(target, target.rival) + visible(target, target.rival)

script:
  - {at: 10t, each: {where: "is(target, tinker)"}, do: {change: rank, add: 1}}
  - {at: 1s, every: 17t, each: {where: "is(target, tinker)"}, do: {call: survey}}
  - {at: 3s, every: 4s, enable: flight}
  - {at: 4s, every: 8s, enable: flight}
  - {at: 5s, every: 2s, disable: flight}
  - at: 2s
    every: 3s
    each: {where: "is(target, tinker)", highest: "random(0, 1)", limit: 2}
    do:
      - {set_level: target.level + 1}
      - {if: "equipped(target, sword)", do: {equip: sabre}, else: {unequip: hand}}
      - {give: flask}
      - {equip: flask}
      - {take: coal}
      - {grant: shove, level: 2}
      - {set_relationships: master}
  - {at: 7s, each: {where: "is(target, tinker)", limit: 1}, do: [{set_player: none}, {set_team: none}, {revoke: shove}]}
  - {at: 8s, each: {where: "is(target, tinker)", limit: 1}, do: [{set_player: 0}, {set_team: 1}, {equip: sword}]}
  - {at: 9s, every: 5s, each: {teams: all}, do: [{cancel: {tag: ability}}, {activate: {tag: ability.melee}}, {remove: {tag: buff}}]}
  - {at: 19s, end_match: done}
