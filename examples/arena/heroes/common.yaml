# What every hero has: a way in, a dodge, potions, a second weapon, levels, and a return from death.
tags: [hero, boon, state.arriving, cue.heal, cue.protected]

curves:
  growth: {1: 1, 5: 1.4}

attributes:
  experience:
    display: {name: Experience, description: "A level for every 10, up to level 5."}
    on_change:
      - {set_level: "min(5, 1 + floor(self.experience / 10))"}
      - {apply: veteran, level: self.level, source: self}

# A hero takes input once both components are ready.
components:
  profile:
    display: {description: "Waits half a second for the player's `ready` command, then goes on without."}
    states:
      data_available: {if: "not has(self, state.arriving)"}
  equipment:
    display: {description: Fills the slots from the player's inventory.}
    states:
      data_initialised:
        wait_for: {profile: data_available}
        do: {load_inventory: true}

effects:
  arriving:
    duration: 0.5s
    grants: {tags: state.arriving}

  heroic:
    duration: infinite
    grants: {tags: hero}
    on_event:
      reaction.killed:
        - {call: reward, with: [1, 5]}
        - {apply: fallen, unit: self, source: self}

  veteran:
    duration: infinite
    stacking: {limit: 1}
    modifiers:
      - {attribute: attack, multiply: "curve(growth, level)"}
      - {attribute: max_health, multiply: "curve(growth, level)"}

  fallen:
    display: {name: Fallen, description: Returns in a moment., color: "#888888"}
    duration: 3s
    grants: {tags: input.blocked}
    on_apply: [{cancel: {tag: ability}}, {halt: true}, {remove: {tag: boon}}]
    on_expire:
      - {change: health, override: self.max_health}
      - {change: stamina, override: self.max_stamina}
      - {change: mana, override: self.max_mana}
      - {remove_tag: state.dead}
      - {call: go_home, with: self}
      - {give: potion}
      - {equip: potion, slot: belt}
      - {apply: protected}

  protected:
    display: {name: Protected, description: Cannot be hurt., color: "#ffffff"}
    duration: 1s
    grants: {tags: immune.damage}
    immune_to: debuff
    cues: cue.protected

  dodging:
    duration: 0.25s
    grants: {tags: immune.damage}

procedures:
  go_home:
    args: [who]
    do:
      - {teleport: ["if(who.team == 0, -10, 10)", "(floor(who.player / 2 + 2) % 5 - 2) * 2"], unit: who}
      - {face: [0, 0], unit: who}

items:
  potion:
    display: {name: Potion, color: "#ff6b9d"}
    type: flask
    ability: drink
    consumable: true
    max_count: 2

abilities:
  punch:
    display: {name: Punch, description: For a hero with no weapon., color: "#dddddd"}
    tags: ability.attack
    group: blocking
    duration: 0.4s
    on_start: {call: aim, with: 3}
    timeline:
      - at: 0.1s
        each: {cone: {radius: 1.4, angle: 90}, teams: enemies, require: alive, nearest: true, limit: 1}
        do: {call: strike, with: [6, 0]}

  roll:
    display: {name: Roll, description: Dodges every blow and body. Two charges., color: "#e8c547"}
    tags: ability.evade
    button: dash
    buffer: 0.15s
    group: blocking
    priority: 1
    cost: {stamina: 20}
    cooldown: 3s
    charges: 2
    duration: 0.25s
    on_start:
      - {let: {x: "axis(self, move_x)", y: "axis(self, move_y)"}}
      - {dash: 3, duration: 0.25s, through: units, angle: "if(x == 0 and y == 0, self.facing, atan2(y, x))"}
      - {apply: dodging, tied: true}

  drink:
    display: {name: Potion, description: Heals a third of all health and cures poison., color: "#ff6b9d"}
    tags: ability.item
    if: self.health < self.max_health
    cooldown: 8s
    on_start:
      - {change: healing, add: self.max_health / 3}
      - {remove: {tag: debuff.poison}}
      - {cue: cue.heal}
