# The chronist shoots from afar, and takes back her mistakes.
ironstep: 2

constants:
  rewind_time: 3s
  memory_interval: 0.2s
  memory_size: 3           # a memory is x, y and health

vars:
  memories: list           # the oldest first

units:
  chronist:
    extends: hero
    display: {name: Chronist, description: "Slows time for others, and turns it back for herself."}
    attributes: {reach: 5.5}
    effects: remembering
    abilities: [piercing_shot, rewind, stasis]

abilities:
  piercing_shot:
    extends: ground_skill
    display: {name: Piercing shot, description: Hits every enemy in a line., color: "#38bdf8"}
    params: {mana: 40, damage: 65}
    cooldown: 5s
    timeline: {at: 0.2s, launch: piercing_arrow, toward: aim, params: {damage: skill_damage}}

  rewind:
    extends: skill
    display: {name: Rewind, description: "Returns to where she was three seconds ago, and undoes her wounds since.", color: "#22d3ee"}
    params: {mana: 60}
    if: size(self.memories) > 0
    cooldown: 20s
    on_start:
      - {pop: self.memories, as: [x, y, health_then]}
      - {clear: self.memories}
      - {halt: true}
      - {teleport: [x, y]}
      - {change: health, override: "max(self.health, health_then)", unit: self}
      - {remove: {tag: debuff}, unit: self}

  stasis:
    extends: ground_skill
    display: {name: Stasis, description: Stops time for the enemies at a point., color: "#a5f3fc"}
    params: {level: 4, mana: 100}
    range: 7
    cooldown: 30s
    timeline:
      at: 0.3s
      each: {circle: 3, from: aim, teams: enemies, require: {all: targetable, none: building}}
      do: {freeze: 1.5s}

projectiles:
  piercing_arrow:
    extends: hex_bolt
    display: {name: Piercing shot, color: "#38bdf8"}
    speed: 22
    range: 10
    pierce: 99
    on_hit: {change: damage, add: param.damage}

effects:
  remembering:
    display: {name: Remembering, description: Keeps the last three seconds. Death forgets them.}
    duration: infinite
    period: memory_interval
    ongoing: {none: state.dead}
    on_execute:
      - {append: self.memories, with: [self.position.x, self.position.y, self.health]}
      - {pop: self.memories, as: [x, y, health_then], if: size(self.memories) > memory_size * (rewind_time / memory_interval + 1)}
    on_event: {on.killed: {clear: self.memories}}
