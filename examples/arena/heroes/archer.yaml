# The archer keeps her distance, and hits hardest when she has time to draw.
tags: [cue.draw]

units:
  archer:
    display: {name: Archer, description: Quick and far-reaching., color: "#2a9d8f"}
    radius: 0.5
    solid: {mass: 2, if: "has(self, alive)"}
    sight: 14
    attribute_sets: [health, stamina, poise, fighter]
    attributes: {max_health: 130, speed: 5, experience: 0}
    effects: [living, heroic, arriving]
    components: [profile, equipment]
    abilities: [venom_volley, roll, caltrops, call_wolves, swap_bow]
    inventory: true
    slots:
      weapon: {type: bow, default: punch, button: attack}
      belt: {type: flask, button: potion}
    on_spawn: [{give: longbow}, {give: crossbow}, {equip: longbow}]
    move:
      speed: "self.speed * if(has(self, state.committed), 0.5, 1)"
      turns: {none: state.helpless}
    bot:
      target: {circle: 30, teams: enemies, require: alive, lowest: "distance(self, target) - 3 * has(target, hero)"}
      range: "if(visible(self, target), 6, 2)"
      retreat: "self.health < 30 and distance(self, target) < 4"
      home: [0, 0]
      think: 0.1s
      buttons:
        attack: "exists(target) and distance(self, target) < 11 and visible(self, target) and self.stamina > 20 and (tick + 13 * self.player) % 1.2s < 1s"
        skill: "exists(target) and distance(self, target) < 7 and visible(self, target) and self.stamina >= 15 and cooldown(self, venom_volley) == 0"
        dash: "exists(target) and distance(self, target) < 2 and self.stamina > 50 and tick % 1s == 0"
        special: "exists(target) and distance(self, target) < 3.5 and self.stamina >= 10 and cooldown(self, caltrops) == 0"
        ultimate: "exists(target) and distance(self, target) < 8 and cooldown(self, call_wolves) == 0"
        potion: "self.health < self.max_health / 3 and cooldown(self, drink) == 0"
        swap: "exists(target) and if(equipped(self, longbow), distance(self, target) < 3, distance(self, target) > 6) and tick % 3s == 0"
        surge: "exists(target) and distance(self, target) < 3 and cooldown(self, shockwave) == 0"

items:
  longbow:
    display: {name: Longbow, color: "#e9c46a"}
    type: bow
    max_count: 1
    ability: charged_shot
    params: {power: 12, stamina: 6}
  crossbow:
    display: {name: Crossbow, color: "#bc8a5f"}
    type: bow
    max_count: 1
    ability: quick_shot
    params: {power: 10, stamina: 3}

abilities:
  charged_shot:
    display: {name: Charged shot, description: "Hold for up to 1 s for triple damage. A full draw pierces.", color: "#e9c46a"}
    tags: ability.attack
    group: replaceable
    buffer: 0.2s
    cost: {stamina: item.stamina}
    cooldown: 0.35s
    owns: state.committed
    cues: cue.draw
    timeline:
      - {at: 0, hold: 1s}
      - {at: 0, call: aim, with: 12}
      - {at: 0, launch: arrow, params: {power: item.power * (1 + 2 * held / 1s), full: held >= 1s}}

  quick_shot:
    display: {name: Quick shot, description: Shoots for as long as it is held., color: "#bc8a5f"}
    tags: ability.attack
    activation: while_held
    group: replaceable
    cost: {stamina: item.stamina}
    duration: 0.35s
    on_start: [{call: aim, with: 12}, {launch: arrow, params: {power: item.power, full: false}}]

  venom_volley:
    display: {name: Venom volley, description: A fan of three poisoned darts., color: "#8ac926"}
    tags: ability.skill
    button: skill
    group: replaceable
    cost: {stamina: 15}
    cooldown: 5s
    on_start: [{call: aim, with: 10}, {launch: dart, count: 3, spread: 12}]

  caltrops:
    display: {name: Caltrops, description: Slows enemies who walk here., color: "#b08968"}
    tags: ability.skill
    button: special
    cost: {stamina: 10}
    cooldown: 9s
    on_start: {area: caltrops}

  call_wolves:
    display: {name: Call wolves, description: Two wolves hunt for 8 s., color: "#ced4da"}
    tags: ability.skill
    button: ultimate
    cooldown: 25s
    on_start:
      repeat: 2
      as: side
      do: {spawn: wolf, owner: self, lifetime: 8s, position: {of: self, ahead: 1, angle: self.facing + 120 * side - 60}}

  swap_bow:
    display: {name: Swap, description: Longbow or crossbow., color: "#adb5bd"}
    tags: ability.item
    button: swap
    cooldown: 2s
    on_start: {if: "equipped(self, longbow)", do: {equip: crossbow}, else: {equip: longbow}}

projectiles:
  arrow:
    display: {color: "#e9c46a"}
    speed: 24
    radius: 0.2
    range: 13
    pierce: "if(param.full, 2, 0)"
    teams: enemies
    require: alive
    on_hit: {call: strike, with: [param.power, "if(param.full, 2, 0)"]}
  dart:
    display: {color: "#8ac926"}
    speed: 18
    radius: 0.2
    range: 10
    teams: enemies
    require: alive
    on_hit: [{call: strike, with: [4 + level, 0]}, {apply: poison}]

areas:
  caltrops:
    display: {color: "#b08968"}
    circle: 2.2
    duration: 4s
    teams: enemies
    require: alive
    aura: hobbled

effects:
  hobbled:
    display: {name: Hobbled, color: "#b08968"}
    duration: infinite
    modifiers: {attribute: speed, multiply: 0.5, group: slow}
