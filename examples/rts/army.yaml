# What every unit and building shares, and the soldiers. Their numbers are in stats.csv.
ironstep: 2

sheets:
  stats: {file: stats.csv, keys: [type]}

attributes:
  max_health: {display: {name: Most health}}
  health:
    display: {role: life, name: Health}
    min: 0
    max: max_health
    on_min: {destroy: self}

attribute_sets:
  body:
    max_health: stats[self.type].health
    health: stats[self.type].health
    weapon_range: stats[self.type].range

units:
  person:
    extends: obedient
    tags: attackable
    radius: 0.4
    solid: true
    sight: stats[self.type].sight
    attribute_sets: body
    without: {attributes: weapon_range}
    attributes:
      walk_speed: stats[self.type].speed
      guard_range: stats[self.type].guard_range
    on_spawn: {set: "self.player.population[self]", to: 1}

  spearman:
    extends: person
    display: {name: Spearman, description: Cheap and sturdy., color: "#adb5bd"}
    params: {price: 50, build_time: 4s}
    abilities: stab

  archer:
    extends: person
    display: {name: Archer, description: Shoots over the heads of others., color: "#8ce99a"}
    params: {price: 70, build_time: 5s}
    radius: 0.35
    abilities: shoot

abilities:
  stab:
    extends: weapon
    display: {name: Stab}
    duration: stats[self.type].swing
    timeline: {at: 0.2s, call: wound, with: "stats[self.type].damage"}
  shoot:
    extends: stab
    display: {name: Shoot}
    timeline: {at: 0.2s, launch: arrow, params: {damage: "stats[self.type].damage"}, if: exists(target)}

projectiles:
  arrow:
    display: {name: Arrow, color: "#ffe066"}
    speed: 18
    radius: 0.1
    range: 12
    homing: 720
    teams: enemies
    require: attackable
    on_hit: {call: wound, with: param.damage}

procedures:
  wound:
    args: [damage]
    do:
      # An arrow may outlive its archer, so the victim's team says who scores.
      - {change: score, add: "min(damage, target.health)", unit: team(1 - target.team), if: exists(target)}
      - {change: health, add: -damage}
