# The witch keeps her distance, and punishes those who do not keep theirs.
ironstep: 2

constants:
  tether_length: 7.5       # it snaps when stretched past this

tags: [cue.tether]

units:
  witch:
    extends: hero
    display: {name: Witch, description: "Binds an enemy, and drops a star on it."}
    attributes: {reach: 5}
    abilities: [hex, tether, starfall]

abilities:
  hex:
    extends: ground_skill
    display: {name: Hex, description: A bolt that slows the first enemy in its way., color: "#34d399"}
    params: {mana: 35, damage: 75}
    cooldown: 4s
    timeline: {at: 0.2s, launch: hex_bolt, toward: aim, params: {damage: skill_damage}}

  tether:
    extends: unit_skill
    display: {name: Tether, description: "Drains an enemy, and roots it unless it gets away in time.", color: "#f472b6"}
    params: {mana: 60, damage: 20}
    range: 5.5
    cooldown: 10s
    timeline: {at: 0.1s, apply: tethered, params: {damage: skill_damage}}

  starfall:
    extends: ground_skill
    display: {name: Starfall, description: Strikes a wide circle after a warning., color: "#fb923c"}
    params: {level: 4, mana: 100, damage: 170}
    range: 9
    cooldown: 30s
    timeline: {at: 0.3s, area: falling_star, position: aim, params: {damage: skill_damage}}

projectiles:
  hex_bolt:
    display: {name: Hex, color: "#34d399"}
    speed: 16
    radius: 0.3
    range: 9
    teams: enemies
    require: {all: targetable, none: building}
    on_hit: [{apply: slowed, params: {time: 1.5s}}, {change: damage, add: param.damage}]

areas:
  falling_star:
    display: {name: Starfall, color: "#fb923c"}
    circle: 3
    duration: 0.8s
    on_end:
      each: {circle: 3, teams: enemies, require: {all: targetable, none: building}}
      do: {change: damage, add: param.damage}

effects:
  tethered:
    extends: ailment
    display: {name: Tethered, description: Run from the witch to break it., color: "#f472b6"}
    duration: 2s
    period: 0.5s
    execute_on_apply: false
    cues: cue.tether
    modifiers: {attribute: damage, add: param.damage}
    remove_when: {any: [state.dead, "has(source, state.dead)", "distance(self, source) > tether_length"]}
    on_expire: {apply: rooted, params: {time: 1.5s}}
