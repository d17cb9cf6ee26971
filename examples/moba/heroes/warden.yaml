# The warden stands in front, and decides where a fight happens.
ironstep: 2

units:
  warden:
    extends: hero
    display: {name: Warden, description: "Raises walls, and throws enemies into the air."}
    radius: 0.6
    attributes: {reach: 1.8}
    abilities: [upheaval, raise_wall, bulwark]

  stone_wall:
    display: {name: Stone wall, color: "#a8a29e"}
    obstacle: {box: {length: 0.8, width: 6}, blocks: [walk, shots]}

abilities:
  upheaval:
    extends: ground_skill
    display: {name: Upheaval, description: Throws enemies at a point into the air., color: "#e9c46a"}
    params: {mana: 50, damage: 70}
    range: 5
    cooldown: 8s
    timeline:
      at: 0.3s
      each: {circle: 2, from: aim, teams: enemies, require: {all: targetable, none: building}}
      do: [{call: knock_up, with: 15}, {change: damage, add: skill_damage}]

  raise_wall:
    extends: ground_skill
    display: {name: Stone wall, description: Raises a wall across the warden's aim., color: "#a8a29e"}
    params: {mana: 60}
    range: 7
    cooldown: 14s
    timeline: {at: 0.2s, spawn: stone_wall, position: aim, lifetime: 4s}

  bulwark:
    extends: skill
    display: {name: Bulwark, description: Shields the warden and allies nearby., color: "#fefae0"}
    params: {level: 4, mana: 80, damage: 150}
    cooldown: 30s
    on_start:
      each: {circle: 5, teams: allies, require: [hero, targetable]}
      do: {apply: barrier, params: {strength: skill_damage}}

effects:
  barrier:
    display: {name: Barrier, description: Takes damage in the hero's place., color: "#fefae0"}
    duration: 5s
    vars: {left: param.strength}
    intercept:
      incoming: damage
      do:
        - {let: {taken: "min(value, left)"}}
        - {set: value, add: -taken}
        - {set: left, add: -taken}
        - {end: true, if: left == 0}
