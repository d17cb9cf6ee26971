# What a hit does, the ailments that it can leave, and which abilities exclude which.
tags:
  - alive                  # can be aimed at and hit
  - ability.attack
  - ability.skill
  - ability.spell
  - ability.evade
  - ability.stance
  - ability.item
  - state.committed        # in the middle of a blow: a hero walks at half speed
  - debuff.poison
  - debuff.chill
  - damage.cut
  - damage.blunt
  - notify.hit             # sent by an animation at the moment of the blow
  - cue.hit
  - cue.poison
  - cue.chill

attributes:
  attack: {display: {name: Attack}, default: 10}
  defence: {display: {name: Defence}, default: 10, min: 0}
  speed: {display: {name: Speed}, default: 5, min: 0}
  damage_dealt: {display: {name: Damage dealt}}

attribute_sets:
  fighter: {attack: default, defence: default, speed: default}

procedures:
  # Every blow in the game goes through here. `weight` is 0 for a graze, 1 for a solid blow and 2 or 3 for a heavy one.
  strike:
    args: [power, weight]
    do: {apply: hit, params: {power: power}, cause: {params: {impact: weight}, record: self.team}}

  # Unless the player is aiming, turn to the nearest enemy in reach.
  aim:
    args: [reach]
    do:
      if: "abs(axis(self, aim_x)) + abs(axis(self, aim_y)) < 64"
      do:
        - {find: {circle: reach, teams: enemies, require: alive, seen: true, nearest: true}, as: foe}
        - {face: foe, if: exists(foe)}

effects:
  # A unit that lacks a gauge ignores that line.
  hit:
    require: {all: alive, none: immune.damage}
    cues: cue.hit
    modifiers:
      - {attribute: hatred_gain, add: param.power}
      - {attribute: poise_damage, add: param.power}
      - {attribute: stagger_damage, add: param.power * cause.impact}
      - {attribute: break_damage, add: param.power, if: cause.impact > 0}
      - {attribute: knockout_damage, add: param.power, if: caused_by(damage.blunt)}
      - {attribute: dismember_damage, add: param.power, if: caused_by(damage.cut)}
      - {attribute: damage, add: "param.power * source.attack / if(target.defence == 0, 1, target.defence)"}

  # Everything that fights has this, and loses `alive` while it is dead.
  living:
    duration: infinite
    ongoing: {none: state.dead}
    grants: {tags: alive, abilities: reel}
    on_event:
      reaction.damaged: {change: damage_dealt, add: value, unit: cause.record}

  pinned:
    duration: infinite
    modifiers: {attribute: speed, override: 0}

  poison:
    display: {name: Poison, description: "Hurts each second. Stacks three times.", color: "#8ac926"}
    tags: debuff.poison
    duration: 4s
    period: 1s
    execute_on_apply: false
    stacking: {by: target, limit: 3, period: keep}
    remove_when: state.dead
    cues: cue.poison
    modifiers: {attribute: damage, add: snapshot(source.attack) * 0.3}

  chill:
    display: {name: Chilled, description: Walks slowly., color: "#8ecae6"}
    tags: debuff.chill
    duration: 2s
    stacking: {limit: 1}
    remove_when: state.dead
    cues: cue.chill
    modifiers: {attribute: speed, multiply: 0.6, group: slow}

abilities:
  # The reaction to a flinch, a stagger or a knock-out: it interrupts whatever runs, and lets nothing start.
  reel:
    display: {name: Reeling, color: "#c9ada7"}
    triggers: {tag_present: state.helpless}
    group: blocking
    priority: 10
    duration: infinite
    blocks: ability
    cancels: ability
    on_start: {apply: pinned, unit: self, tied: true}

relationships:
  - {tag: ability, require: alive}
  - {tag: ability.evade, require: {none: state.exhausted}, cancels: ability.stance}
  - {tag: ability.skill, cancels: ability.stance}
