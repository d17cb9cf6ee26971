# What everything that fights has in common: health, an attack, what stops it, and what its death is worth.
ironstep: 2

constants:
  wind_up: 0.2s            # from the start of an attack to its blow
  melee_reach: 2           # an attack that reaches further is a missile
  experience_range: 12     # heroes this near a death share what it teaches

tags:
  - hero
  - minion
  - beast
  - building
  - targetable
  - state.dead
  - state.shielded         # a building that cannot be hurt yet
  - state.stealthed
  - held.rooted            # whatever is `held` cannot walk, and whatever is `held.busy` cannot act either
  - held.busy.stunned
  - held.busy.casting
  - action.attack
  - action.skill
  - debuff
  - on.hurt
  - on.killed

formulas:
  can_act: not (has(self, held.busy) or has(self, state.dead) or frozen(self))
  is_fair_game: has(target, targetable) and enemies(self, target) and sees(self, target)
  health_share: self.health / self.max_health

attributes:
  max_health: {display: {name: Most health}, min: 1}
  health:
    display: {role: life, name: Health}
    default: infinite
    min: 0
    max: max_health
    on_max_change: keep_missing
    on_min: {call: die}
  attack_damage: {display: {name: Attack damage}}
  attack_speed: {display: {name: Attacks a second}, default: 1, min: 0.1}
  reach: {display: {name: Reach}, default: 1.5}
  armour: {display: {name: Armour, description: 100 halves all damage.}, min: 0}
  speed: {display: {name: Speed}, default: 4, min: 0}
  damage:
    display: {name: Damage}
    meta: immediate
    on_resolve:
      if: has(self, targetable) and value > 0
      do:
        - {event: on.hurt, value: value}
        - {change: health, add: -value * 100 / (100 + self.armour)}

units:
  fighter:
    display: {description: What all that fights extends.}
    params: {bounty: 0, lesson: 0}     # gold for the last hit, and experience for those nearby
    attributes: {max_health: 1, health: default, damage: 0, armour: 0, attack_damage: 0, attack_speed: default, reach: default}
    effects: exposed
    abilities: attack
    sight: 8
    on_event: {on.killed: {destroy: self}}

  walker:
    extends: fighter
    display: {description: "A fighter that walks, and can be thrown into the air."}
    attributes: {speed: default}
    radius: 0.5
    solid: true
    move: {speed: "if(has(self, held), 0, self.speed)", gravity: 30}
    on_land: {remove: airborne}

procedures:
  die:
    do:
      - {let: {killer: cause.instigator, victim: self}}
      - {change: gold, add: victim.type.bounty, unit: killer.player, if: "has(killer, hero)"}
      - {count: &pupils {circle: experience_range, teams: enemies, require: [hero, targetable]}, as: sharers}
      - {each: *pupils, do: {change: experience, add: victim.type.lesson / sharers}}
      - {event: on.killed}

  knock_up:
    args: [launch_speed]
    do: [{apply: airborne}, {impulse: [0, 0, launch_speed], unit: target}]

abilities:
  attack:
    display: {name: Attack, color: "#d6d3d1"}
    tags: action.attack
    if: can_act and is_fair_game
    range: self.reach
    approach: true
    cooldown: 1s / self.attack_speed
    on_start: [{halt: true}, {face: target, if: "not has(self, building)"}]
    timeline:
      at: wind_up
      if: self.reach <= melee_reach
      do: {change: damage, add: self.attack_damage}
      else: {launch: missile, params: {victim: target, damage: self.attack_damage}, if: exists(target)}

projectiles:
  missile:
    display: {name: Missile, description: Follows its victim and hits nothing else., color: "#fde68a"}
    speed: 18
    radius: 0.12
    homing: 3600
    duration: 1s
    through_obstacles: true
    where: target == param.victim
    on_hit: {change: damage, add: param.damage}

effects:
  exposed:
    display: {name: Exposed, description: Can be attacked.}
    duration: infinite
    ongoing: {none: [state.dead, state.shielded]}
    grants: {tags: targetable}

  ailment:
    display: {description: What all that hinders a unit extends. It lasts for the `time` that it is given.}
    tags: debuff
    duration: param.time
    require: {all: targetable, none: building}
    remove_when: state.dead

  slowed:
    extends: ailment
    display: {name: Slowed, description: Walks slowly., color: "#8ecae6"}
    modifiers: {attribute: speed, multiply: 60%, group: slow}

  rooted:
    extends: ailment
    display: {name: Rooted, description: Cannot walk., color: "#a3b18a"}
    grants: {tags: held.rooted}

  airborne:
    extends: ailment
    display: {name: Airborne, description: Can do nothing until it lands., color: "#e9c46a"}
    duration: infinite
    grants: {tags: held.busy.stunned}
    on_apply: {cancel: {tag: action}}
