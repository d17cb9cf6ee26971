# The swordsman closes in behind his guard and cuts three times.
tags: [cue.guard, cue.parry, cue.berserk]

units:
  swordsman:
    display: {name: Swordsman, description: Hard to stop and deadly up close., color: "#e76f51"}
    radius: 0.5
    solid: {mass: 3, if: "has(self, alive)"}
    sight: 14
    attribute_sets: [health, stamina, poise, fighter]
    attributes: {max_health: 170, defence: 12, speed: 5.4, poise_level: 1, experience: 0}
    effects: [living, heroic, arriving]
    components: [profile, equipment]
    abilities: [whirlwind, roll, guard, berserk, swap_blade]
    inventory: true
    slots:
      weapon: {type: melee, default: punch, button: attack}
      belt: {type: flask, button: potion}
    on_spawn: [{give: longsword}, {give: warhammer}, {equip: longsword}]
    move:
      speed: "self.speed * if(has(self, state.committed), 0.5, 1)"
      turns: {none: [state.committed, state.helpless]}
    bot:
      target: {circle: 30, teams: enemies, require: alive, lowest: "distance(self, target) - 3 * has(target, hero)"}
      range: 1.4
      home: [0, 0]
      think: 0.1s
      buttons:
        attack: "exists(target) and distance(self, target) < 2.8 and self.stamina >= 15 and tick % 10t == 0"
        skill: "exists(target) and distance(self, target) < 2.2 and cooldown(self, whirlwind) == 0 and self.stamina > 50"
        dash: "distance(self, target) > 3 and distance(self, target) < 5 and self.stamina > 60 and tick % 1s == 0"
        special: "(distance(self, target) > 6) != active(self, guard) and self.stamina > 40 and tick % 1s == 0"
        ultimate: "exists(target) and distance(self, target) < 3 and self.health > 80 and cooldown(self, berserk) == 0"
        potion: "self.health < self.max_health / 3 and cooldown(self, drink) == 0"
        swap: "exists(target) and is(target, ogre) == equipped(self, longsword) and tick % 3s == 0"
        surge: "exists(target) and distance(self, target) < 3 and cooldown(self, shockwave) == 0"

# A blow costs a share of its weapon's `stamina`, and deals a share of its `power`.
items:
  longsword:
    display: {name: Longsword, color: "#e9ecef"}
    type: melee
    max_count: 1
    tags: damage.cut
    ability: combo
    level: 1
    params: {power: 16, stamina: 6}
  warhammer:
    display: {name: Warhammer, color: "#adb5bd"}
    type: melee
    max_count: 1
    tags: damage.blunt
    ability: smash
    level: 2
    params: {power: 20, stamina: 14}
    effects: heavy_load

abilities:
  combo:
    display: {name: Three cuts, description: Press three times. The last cut lunges., color: "#e9ecef"}
    tags: ability.attack
    group: blocking
    buffer: 0.25s
    cooldown: 0.4s
    recast: 0.9s
    rate: "if(instances(self, berserk) > 0, 1.5, 1)"
    phases:
      wind_up: {owns: state.committed}
      recovery: {yields_to: [ability.skill, ability.evade]}
    on_start: [{call: aim, with: 5}, {phase: wind_up}]
    on_hit: {call: strike, with: ["item.power * if(stage == 3, 1.75, 1)", "if(stage == 3, 2, 1)"]}
    stages:
      - cost: {stamina: item.stamina}
        duration: 20t
        timeline: [{at: 6t, sweep: cut}, {at: 12t, phase: recovery}]
      - cost: {stamina: item.stamina}
        duration: 20t
        timeline: [{at: 6t, sweep: back_cut}, {at: 12t, phase: recovery}]
      - cost: {stamina: item.stamina * 1.5}
        duration: 30t
        timeline: [{at: 8t, dash: 1.5, duration: 6t}, {at: 8t, sweep: thrust}, {at: 18t, phase: recovery}]

  smash:
    display: {name: Smash, description: A slow blow that throws back all in front., color: "#adb5bd"}
    tags: ability.attack
    group: blocking
    buffer: 0.25s
    cost: {stamina: item.stamina}
    owns: state.committed
    animation: overhead_swing
    rate: "if(instances(self, berserk) > 0, 1.5, 1)"
    on_start: [{call: aim, with: 5}, {sweep: hammer_head}]
    on_hit:
      - {call: strike, with: [item.power * level, 2]}
      - {push: 1.5, duration: 0.15s, if: "not is(target, ogre)"}

  whirlwind:
    display: {name: Whirlwind, description: One full turn of a poisoned blade., color: "#8ac926"}
    tags: [ability.skill, damage.cut]
    button: skill
    group: blocking
    cost: {stamina: 25}
    cooldown: 6s
    duration: 0.4s
    on_start: {sweep: spin}
    on_hit: [{call: strike, with: [18 + 2 * level, 1]}, {apply: poison}]

  guard:
    display: {name: Guard, description: "On or off. Blows from the front cost stamina, not health.", color: "#9fb4c7"}
    tags: ability.stance
    button: special
    when_active: toggle
    group: replaceable
    require: {none: state.exhausted}
    duration: infinite
    cues: cue.guard
    on_start: {apply: guarding, tied: true}
    on_event: {reaction.exhausted: {end: true}}

  riposte:
    display: {name: Riposte, description: Only just after the guard has stopped a blow., color: "#ffd166"}
    tags: [ability.attack, damage.cut]
    group: blocking
    duration: 0.3s
    on_start: [{call: aim, with: 5}, {dash: 2, duration: 6t}, {sweep: thrust}]
    on_hit: {call: strike, with: [30, 2]}
    on_end: {remove: opening}

  berserk:
    display: {name: Berserk, description: "Trades health for speed, strength and poise.", color: "#d00000"}
    tags: ability.skill
    button: ultimate
    if: self.health > 20
    cost: {health: 20}
    cooldown: 25s
    on_start: {apply: berserk}

  swap_blade:
    display: {name: Swap, description: Longsword or warhammer., color: "#adb5bd"}
    tags: ability.item
    button: swap
    cooldown: 2s
    on_start: {if: "equipped(self, longsword)", do: {equip: warhammer}, else: {equip: longsword}}

animations:
  overhead_swing:
    duration: 50t
    notifies: {at: 22t, event: notify.hit}

sweeps:
  cut:
    display: {color: "#e9ecef"}
    line: {length: 2.2, width: 0.9}
    turn: 20 * elapsed - 50
    duration: 6t
    teams: enemies
    require: alive
  back_cut:
    display: {color: "#e9ecef"}
    line: {length: 2.2, width: 0.9}
    turn: 50 - 20 * elapsed
    duration: 6t
    teams: enemies
    require: alive
  thrust:
    display: {color: "#ffd166"}
    line: {length: 2.2, width: 1.2}
    duration: 8t
    teams: enemies
    require: alive
  spin:
    display: {color: "#8ac926"}
    cone: {radius: 2.4, angle: 60}
    turn: 15 * elapsed
    teams: enemies
    require: alive
  hammer_head:
    display: {color: "#adb5bd"}
    cone: {radius: 2.4, angle: 100}
    trace: notify.hit
    extra_ticks: 2
    teams: enemies
    require: alive

effects:
  heavy_load:
    duration: infinite
    modifiers: {attribute: speed, multiply: 0.9}

  guarding:
    display: {name: Guarding, color: "#9fb4c7"}
    duration: infinite
    modifiers: {attribute: speed, multiply: 0.8}
    intercept:
      incoming_effect: hit
      if: "abs(turn(self.facing, angle_to(self, source))) <= 70"
      do:
        - {change: stamina_damage, add: 12, unit: self}
        - {apply: opening, unit: self}
        - {cue: cue.parry, unit: self}
        - {refuse: true}

  opening:
    display: {name: Opening, description: The next attack is a riposte., color: "#ffd166"}
    tags: boon
    duration: 1s
    stacking: {limit: 1}
    replaces: {combo: riposte, smash: riposte}

  berserk:
    display: {name: Berserk, color: "#d00000"}
    tags: boon
    duration: 6s
    grants: {tags: immune.poise}
    cues: cue.berserk
    modifiers: [{attribute: attack, multiply: 1.3}, {attribute: speed, multiply: 1.2}]
