# What no player controls: the waves that each base sends down the lane, and the beasts of the jungle.
ironstep: 2

constants:
  wave_interval: 15s
  wave_growth: 12%         # each wave is this much of the first one stronger than the last
  beasts_wake: 20s
  beast_return: 45s
  beast_leash: 6           # how far from its camp a beast will fight

formulas:
  waves_before: max(0, floor(tick / wave_interval) - 1)
  is_far_from_camp: pow(self.position.x - camp_x, 2) + pow(self.position.y - camp_y, 2) > pow(beast_leash, 2)

units:
  footman:
    extends: walker
    display: {name: Footman, description: Leads a wave.}
    tags: minion
    params: {bounty: 22, lesson: 24}
    radius: 0.4
    sight: 7
    attributes: {max_health: 150, attack_damage: 14, reach: 1.2, speed: 3.2}
    effects: seasoned
    on_spawn: {apply: advancing, params: {x: enemy_base.position.x, y: enemy_base.position.y}}

  slinger:
    extends: footman
    display: {name: Slinger, description: Follows the footmen.}
    params: {bounty: 18, lesson: 18}
    radius: 0.35
    attributes: {max_health: 90, attack_damage: 18, reach: 4.5}

  ram:
    extends: footman
    display: {name: Ram, description: A wave has one for each tower that the enemy has lost.}
    params: {bounty: 40, lesson: 40}
    radius: 0.6
    solid: {mass: 3}
    attributes: {max_health: 320, attack_damage: 35, reach: 1.5}

  troll:
    extends: walker
    display: {name: Troll, description: Sleeps until it is hurt. Its killer is enraged., color: "#84a98c"}
    tags: beast
    params: {bounty: 120, lesson: 120}
    radius: 0.9
    solid: {mass: 5}
    attributes: {max_health: 600, attack_damage: 25, reach: 2}
    effects: territorial

script:
  - {at: beasts_wake, spawn: troll, position: north_camp}
  - {at: beasts_wake, spawn: troll, position: south_camp}

procedures:
  # Ranks in front of the base, each fanned out to either side.
  send_wave:
    do:
      - {call: send_rank, with: [ram, enemy_team.towers_lost, 4.7]}
      - {call: send_rank, with: [footman, 3, 3.5]}
      - {call: send_rank, with: [slinger, 2, 2.3]}
  send_rank:
    args: [kind, number, how_far]
    do:
      repeat: number
      as: file
      do: {spawn: kind, team: self.team, position: {ahead: how_far, angle: self.facing + (file - (number - 1) / 2) * 30}}

effects:
  mustering:
    display: {name: Mustering, description: Sends a wave.}
    duration: infinite
    period: wave_interval
    execute_on_apply: false
    on_execute: {call: send_wave}

  seasoned:
    display: {name: Seasoned, description: Later waves are stronger.}
    duration: infinite
    vars: {strength: 1 + wave_growth * waves_before}
    modifiers:
      - {attribute: max_health, multiply: strength}
      - {attribute: attack_damage, multiply: strength}

  territorial:
    display: {name: Territorial, description: "Fights back, but goes home and heals if it is led too far."}
    duration: infinite
    period: 1s
    vars: {camp_x: self.position.x, camp_y: self.position.y}
    on_execute:
      if: is_far_from_camp or not instances(self, attacking)
      do:
        - {remove: attacking}
        - {seek: [camp_x, camp_y]}
        - {change: health, add: self.max_health * 20%}
    on_event:
      on.hurt: {apply: attacking, params: {quarry: cause.instigator}, source: self, if: "not instances(self, attacking)"}
      on.killed:
        - {apply: enraged, unit: cause.instigator}
        - {apply: camp_cleared, unit: world, params: {x: camp_x, y: camp_y}}

  camp_cleared:
    display: {name: Camp cleared, description: A troll returns when this ends.}
    duration: beast_return
    on_expire: {spawn: troll, position: [param.x, param.y]}

  enraged:
    display: {name: Enraged, description: Attacks harder., color: "#dc2626"}
    duration: 40s
    stacking: {limit: 1}
    remove_when: state.dead
    modifiers: {attribute: attack_damage, multiply: 125%}
