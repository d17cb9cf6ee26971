# The boss. It belongs to no team, sleeps until it is hit, and goes for whoever has earned most of its hatred.
#   Solid blows break its hide and stagger it, blunt ones knock it out, and cuts cost it its tail.
tags: [notify.tail, cue.slam, cue.rage]

units:
  ogre:
    display: {name: Ogre, description: Worth five points to the team that fells it., color: "#7f5539"}
    radius: 1.2
    solid: {mass: 20}
    attribute_sets: [health, break, stagger, poise, knockout, dismember, hatred, fighter]
    attributes:
      max_health: 1400
      attack: 12
      defence: 14
      speed: 3
      max_break: 200
      break_trim: 0.25
      max_stagger: 400
      stagger_threshold: 300
      max_poise: 120
      poise_level: 2
      max_knockout: 150
      max_dismember: 120
      max_hatred: 300
      hatred_regen: 30
      hatred_trim: 0.5
    effects: living
    abilities: [slam, tail_lash, rampage]
    move:
      speed: "if(has(self, state.committed), 0, self.speed)"
      turns: {none: [state.committed, state.helpless]}
    on_event:
      reaction.damaged: {apply: awake, unit: self, source: self}
      reaction.break: {apply: cracked_hide, unit: self}
      reaction.killed:
        - {call: reward, with: [5, 10]}
        - {apply: ogre_returns, unit: world, source: world}
        - {destroy: self}

effects:
  awake:
    display: {name: Awake, color: "#7f5539"}
    duration: 10s
    period: 0.5s
    execute_on_apply: false
    stacking: {limit: 1, period: keep}
    on_execute:
      - {find: {in: self.grudges, require: alive, highest: value}, as: foe}
      - if: exists(foe)
        do:
          - {seek: foe, range: 2.2}
          - {count: {circle: 3, teams: enemies, require: alive}, as: crowd}
          - {activate: tail_lash, if: "crowd > 1 and cooldown(self, tail_lash) == 0"}
          - {activate: slam, target: foe, if: "distance(self, foe) < 4 and not has(self, state.committed)"}
    on_end: {halt: true}

  ogre_returns:
    duration: 45s
    on_expire: {spawn: ogre, position: [0, 0], angle: -90}

  cracked_hide:
    duration: infinite
    remove_when: {none: state.broken}
    modifiers: {attribute: defence, multiply: 0.5}

  rampaging:
    duration: infinite
    modifiers: [{attribute: attack, multiply: 1.25}, {attribute: speed, multiply: 1.4}]

# The animation drives both blows: each of its notifies picks whom to hit, and with what.
abilities:
  slam:
    display: {name: Slam, color: "#dda15e"}
    tags: [ability.attack, damage.blunt]
    group: blocking
    owns: state.committed
    animation: ogre_slam
    on_start: {face: target}
    on_event:
      notify.hit:
        - {cue: cue.slam, unit: self}
        - each: {line: {length: 4, width: 2.4}, teams: enemies, require: alive}
          do: {call: strike, with: [28, 3]}

  tail_lash:
    display: {name: Tail lash, color: "#dda15e"}
    tags: ability.attack
    group: blocking
    require: {none: state.dismembered}
    cooldown: 5s
    owns: state.committed
    animation: ogre_turn
    on_event:
      notify.tail:
        each: {circle: 3.2, teams: enemies, require: alive}
        do: [{call: strike, with: [16, 2]}, {push: 3, duration: 0.3s}]

  rampage:
    display: {name: Rampage, color: "#ff5a36"}
    triggers: {tag_present: state.enraged}
    duration: infinite
    cues: cue.rage
    on_start: {apply: rampaging, unit: self, tied: true}

animations:
  ogre_slam: {duration: 1.4s, notifies: {at: 0.7s, event: notify.hit}}
  ogre_turn: {duration: 1s, notifies: {at: 0.5s, event: notify.tail}}
