# The shade comes unseen, and finishes the wounded.
ironstep: 2

units:
  shade:
    extends: hero
    display: {name: Shade, description: "Hides, and leaps on an enemy."}
    attributes: {reach: 1.7, speed: 4.4}
    abilities: [pounce, veil, execute]

abilities:
  pounce:
    extends: unit_skill
    display: {name: Pounce, description: "Leaps to an enemy, over bodies and walls.", color: "#c084fc"}
    params: {mana: 40, damage: 70}
    range: 7
    cooldown: 7s
    timeline:
      - {at: 0, dash: 10, follow: target, range: 1.2, duration: 0.3s, through: [units, obstacles]}
      - {at: 0.3s, do: [{change: damage, add: skill_damage}, {apply: attacking, unit: self, params: {quarry: target}}]}

  veil:
    extends: skill
    display: {name: Veil, description: Hides the shade until it strikes., color: "#6d597a"}
    params: {mana: 50}
    cooldown: 14s
    on_start: {apply: veiled, unit: self}

  execute:
    extends: unit_skill
    display: {name: Execute, description: Adds a third of the health that the enemy has lost., color: "#b91c1c"}
    params: {level: 4, mana: 80, damage: 90}
    range: 2
    cooldown: 25s
    timeline: {at: 0.2s, change: damage, add: skill_damage + (target.max_health - target.health) / 3}

effects:
  veiled:
    display: {name: Veiled, description: "Quick, and seen only by towers and wards.", color: "#6d597a"}
    duration: 6s
    grants: {tags: state.stealthed}
    modifiers: {attribute: speed, multiply: 125%}
    remove_when: state.dead
    intercept: {outgoing: damage, do: {end: true}}
