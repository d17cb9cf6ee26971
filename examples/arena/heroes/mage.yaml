# The mage spends mana. Her spells share a global cooldown, and her ultimate turns each into a greater one.
tags: [cue.ascended, cue.blink, cue.explosion]

attributes:
  max_mana: {default: 100}
  mana:
    display: {name: Mana, color: "#4ea8de"}
    default: self.max_mana
    min: 0
    max: max_mana
    regen: {add: 5, every: 0.5s}

units:
  mage:
    display: {name: Mage, description: "Frail, and dangerous to a crowd.", color: "#9b5de5"}
    radius: 0.5
    solid: {mass: 2, if: "has(self, alive)"}
    sight: 14
    attribute_sets: [health, poise, fighter]
    attributes: {max_health: 120, speed: 4.8, max_mana: default, mana: default, experience: 0}
    effects: [living, heroic, arriving]
    components: [profile, equipment]
    abilities: [frost_nova, blink, miasma, ascend, swap_staff]
    inventory: true
    slots:
      weapon: {type: staff, default: punch, button: attack}
      belt: {type: flask, button: potion}
    on_spawn: [{give: fire_staff}, {give: frost_wand}, {equip: fire_staff}]
    move:
      speed: "self.speed * if(has(self, state.committed), 0.5, 1)"
      turns: {none: state.helpless}
    bot:
      target: {circle: 30, teams: enemies, require: alive, lowest: "distance(self, target) - 3 * has(target, hero)"}
      range: "if(visible(self, target), 5, 2)"
      retreat: "self.mana < 8 and distance(self, target) < 5"
      home: [0, 0]
      think: 0.1s
      buttons:
        attack: "exists(target) and distance(self, target) < 9 and visible(self, target) and tick % 2s < 1.4s"
        skill: "exists(target) and distance(self, target) < if(instances(self, ascended), 7, 3) and cooldown(self, frost_nova) == 0"
        dash: "exists(target) and distance(self, target) < 2 and cooldown(self, blink) == 0"
        special: "exists(target) and distance(self, target) < 6 and self.mana >= 20 and cooldown(self, miasma) == 0"
        ultimate: "exists(target) and distance(self, target) < 7 and cooldown(self, ascend) == 0"
        potion: "self.health < self.max_health / 3 and cooldown(self, drink) == 0"
        swap: "exists(target) and is(target, swordsman) == equipped(self, fire_staff) and tick % 3s == 0"
        surge: "exists(target) and distance(self, target) < 3 and cooldown(self, shockwave) == 0"

items:
  fire_staff:
    display: {name: Fire staff, color: "#ff7b00"}
    type: staff
    max_count: 1
    ability: firebolt
    params: {power: 16}
  frost_wand:
    display: {name: Frost wand, color: "#8ecae6"}
    type: staff
    max_count: 1
    ability: frost_shard
    params: {power: 12}

abilities:
  firebolt:
    display: {name: Firebolt, description: A bolt that bends toward its target., color: "#ff7b00"}
    tags: [ability.attack, ability.spell]
    activation: while_held
    cost: {mana: 4}
    shared_cooldowns: {global: 0.5s}
    on_start:
      - {call: aim, with: 10}
      - {find: {cone: {radius: 10, angle: 60}, teams: enemies, require: alive, nearest: true}, as: foe}
      - {launch: firebolt, target: foe}

  frost_shard:
    display: {name: Frost shard, description: Chills what it hits., color: "#8ecae6"}
    tags: [ability.attack, ability.spell]
    activation: while_held
    cost: {mana: 4}
    shared_cooldowns: {global: 0.5s}
    on_start: [{call: aim, with: 10}, {launch: frost_shard}]

  frost_nova:
    display: {name: Frost nova, description: Chills and throws back all who are near., color: "#8ecae6"}
    tags: [ability.skill, ability.spell]
    button: skill
    buffer: 0.5s
    cost: {mana: 20}
    cooldown: 6s
    cooldown_group: nova
    shared_cooldowns: {global: 0.5s}
    on_start:
      each: {circle: 3, teams: enemies, require: alive}
      do:
        - {call: strike, with: [14 + 2 * level, 2]}
        - {apply: chill}
        - {push: 2, duration: 0.2s, if: "not is(target, ogre)"}

  miasma:
    display: {name: Miasma, description: "A cloud of poison ahead, after a short chant.", color: "#8ac926"}
    tags: [ability.skill, ability.spell]
    button: special
    buffer: 0.5s
    group: replaceable
    commit: manual         # a chant that is interrupted costs nothing
    cost: {mana: 20}
    cooldown: 8s
    owns: state.committed
    timeline:
      - {at: 0.3s, commit: true}
      - {at: 0.3s, call: aim, with: 7}
      - {at: 0.3s, area: miasma, position: {of: self, ahead: 4.5}}

  blink:
    display: {name: Blink, description: Jumps back., color: "#c77dff"}
    tags: ability.evade
    button: dash
    cost: {mana: 10}
    cooldown: 4s
    on_start: [{cue: cue.blink}, {teleport: {of: self, ahead: -4}}]

  ascend:
    display: {name: Ascend, description: "For 7 s, bolts are fireballs and the nova is a meteor.", color: "#ffd60a"}
    tags: [ability.skill, ability.spell]
    button: ultimate
    cooldown: 25s
    on_start:
      - {apply: ascended}
      - {change: mana, add: 50}
      - {change_cooldown: {group: nova}, override: 0}

  # These two are never granted: they run in place of the others, from the same buttons.
  fireball:
    display: {name: Fireball, description: Bursts where it lands., color: "#ff4800"}
    tags: [ability.attack, ability.spell]
    cost: {mana: 6}
    shared_cooldowns: {global: 0.6s}
    on_start: [{call: aim, with: 10}, {launch: fireball}]

  meteor:
    display: {name: Meteor, description: "Falls on the nearest enemy's place, a moment later.", color: "#ff4800"}
    tags: [ability.skill, ability.spell, damage.blunt]
    buffer: 0.5s
    cost: {mana: 20}
    cooldown: 4s
    cooldown_group: nova
    shared_cooldowns: {global: 0.5s}
    on_start:
      - {find: {circle: 9, teams: enemies, require: alive, nearest: true}, as: foe}
      - {area: meteor, position: "if(exists(foe), foe, self)"}
      - {cue: cue.explosion, delay: 0.7s, params: {radius: 2.5}}

  swap_staff:
    display: {name: Swap, description: Fire staff or frost wand., color: "#adb5bd"}
    tags: ability.item
    button: swap
    cooldown: 2s
    on_start: {if: "equipped(self, fire_staff)", do: {equip: frost_wand}, else: {equip: fire_staff}}

procedures:
  burst:
    args: [x, y, radius, power, weight]
    do:
      each: {circle: radius, from: [x, y], teams: enemies, require: alive}
      do: {call: strike, with: [power, weight]}

projectiles:
  firebolt:
    display: {color: "#ff7b00"}
    speed: 14
    radius: 0.25
    range: 11
    homing: 90
    teams: enemies
    require: alive
    on_hit: {call: strike, with: [item.power, 0]}
  frost_shard:
    display: {color: "#8ecae6"}
    speed: 18
    radius: 0.25
    range: 11
    teams: enemies
    require: alive
    on_hit: [{call: strike, with: [item.power, 0]}, {apply: chill}]
  fireball:
    display: {color: "#ff4800"}
    speed: 14
    radius: 0.45
    range: 11
    teams: enemies
    require: alive
    on_end: {call: burst, with: [here.x, here.y, 1.8, 24, 1]}

areas:
  miasma:
    display: {color: "#8ac926"}
    circle: 2.2
    duration: 3s
    period: 1s
    teams: enemies
    require: alive
    on_hit: {apply: poison}
  meteor:
    display: {color: "#ff4800"}
    circle: 2.5
    duration: 0.7s
    teams: enemies
    require: alive
    on_end: {call: burst, with: [here.x, here.y, 2.5, 40 + 5 * level, 3]}

effects:
  ascended:
    display: {name: Ascended, color: "#ffd60a"}
    tags: boon
    duration: 7s
    cues: cue.ascended
    replaces: {firebolt: fireball, frost_shard: fireball, frost_nova: meteor}
