# What every hero has: stats by level, a way of casting skills, wards, the way home, and a return from death.
ironstep: 2

sheets:
  stats: {file: stats.csv, keys: [hero, level]}

curves:
  level_at: {0: 1, 100: 2, 250: 3, 450: 4, 700: 5, 1000: 6}    # by experience
  death_time: {1: 6s, 6: 25s}                                  # by level

formulas:
  skill_damage: param.damage * self.power
  is_foe_in_the_field: is_fair_game and not has(target, building)

attributes:
  max_mana: {display: {name: Most mana}}
  mana: {display: {name: Mana}, min: 0, max: max_mana, on_max_change: keep_missing, regen: {add: 3, every: 1s}}
  power: {display: {name: Power, description: Multiplies the damage of skills.}}
  experience:
    display: {name: Experience}
    on_change: {set_level: "floor(curve(level_at, self.experience))"}

units:
  hero:
    extends: bot_player    # a walker that bots can play
    display: {description: What every hero extends.}
    tags: hero
    params: {bounty: 150, lesson: 120}
    attributes: {max_health: 0, max_mana: 0, mana: 0, attack_speed: 0, power: 0, experience: 0}
    effects: trained
    abilities: [place_ward, recall]
    inventory: true
    slots: {weapon: {type: weapon}, body: {type: body}, feet: {type: feet}, charm: {type: charm}, flask: {type: flask}}
    solid: {mass: 2, if: "not has(self, state.dead)"}
    sight: if(has(self, state.dead), 0, 10)
    hidden: {any: [state.stealthed, state.dead]}
    on_possess: {load_inventory: true}
    on_event:
      shop.bought: [{equip: self.shop_item}, {set: self.purchases, add: 1}]
      on.hurt: {cancel: recall}
      on.killed:
        - {change: score, add: 1, unit: enemy_team}
        - {apply: fallen, source: self}

  ward:
    extends: fighter
    without: abilities
    display: {name: Ward, description: "Unseen, it watches for its team and sees through stealth and bushes."}
    tags: state.stealthed
    params: {bounty: 15}
    attributes: {max_health: 60}
    radius: 0.25
    sight: 7
    detects: 5
    hidden: state.stealthed

effects:
  trained:
    display: {name: Level, description: The hero's row of stats.csv.}
    duration: infinite
    modifiers:
      - {attribute: max_health, override: "stats[self.type, self.level].health", channel: -1}
      - {attribute: max_mana, override: "stats[self.type, self.level].mana", channel: -1}
      - {attribute: attack_damage, override: "stats[self.type, self.level].attack_damage", channel: -1}
      - {attribute: attack_speed, override: "stats[self.type, self.level].attack_speed", channel: -1}
      - {attribute: armour, override: "stats[self.type, self.level].armour", channel: -1}
      - {attribute: power, override: "stats[self.type, self.level].power", channel: -1}

  fallen:
    display: {name: Fallen, description: Returns at the fountain., color: "#888888"}
    duration: curve(death_time, self.level)
    grants: {tags: state.dead}
    on_apply: [{cancel: {tag: action}}, {call: drop_orders}]
    on_expire:
      - {teleport: self.team.fountain}
      - {change: health, override: self.max_health}
      - {change: mana, override: self.max_mana}

abilities:
  # Every skill extends one of these three, and says what it costs and does in its params.
  skill:
    display: {description: A skill that needs no aim.}
    tags: action.skill
    params: {level: 1}
    require: [can_act, self.level >= param.level]
    cost: {mana: param.mana}
    cancels: action
  ground_skill:
    extends: skill
    display: {description: A skill that is cast at a point. The hero stands still for it.}
    range: infinite
    approach: true
    owns: held.busy.casting
    on_start: [{halt: true}, {face: aim}]
  unit_skill:
    extends: ground_skill
    display: {description: A skill that is cast on an enemy.}
    if: is_foe_in_the_field

  place_ward:
    extends: ground_skill
    display: {name: Ward, description: Places a ward. Two charges., color: "#facc15"}
    params: {mana: 0}
    range: 6
    cooldown: 45s
    charges: 2
    timeline: {at: 0, spawn: ward, owner: self, position: aim, lifetime: 45s}

  recall:
    extends: skill
    display: {name: Recall, description: "Takes the hero home, unless it is hurt or given another order first.", color: "#7dd3fc"}
    params: {mana: 0}
    on_start: {halt: true}
    timeline: {at: 4s, teleport: self.team.fountain}
