# Small fighters that no player controls: each team's footmen, and the archer's wolves.
units:
  footman:
    display: {name: Footman, description: Comes in waves and goes for the nearest enemy hero., color: "#a8a29e"}
    radius: 0.35
    solid: true
    sight: 6
    attribute_sets: [health, fighter]
    attributes: {max_health: 40, attack: 10, speed: 4}
    effects: [living, hunting]
    abilities: jab
    move: {speed: self.speed}
  wolf:
    display: {name: Wolf, description: What it kills counts for the archer., color: "#ced4da"}
    radius: 0.35
    solid: true
    sight: 6
    attribute_sets: [health, fighter]
    attributes: {max_health: 40, attack: 14, speed: 6.5}
    effects: [living, hunting]
    abilities: jab
    move: {speed: self.speed}

effects:
  # A minion decides once a second, and hunts only heroes.
  hunting:
    duration: infinite
    period: 1s
    on_execute:
      - {find: {circle: 30, teams: enemies, require: [alive, hero], nearest: true}, as: foe}
      - if: exists(foe)
        do:
          - {seek: foe, range: 1.2}
          - {activate: jab, target: foe, if: "distance(self, foe) < 2.5"}
    on_event:
      reaction.killed: [{call: reward, with: [0, 1]}, {destroy: self}]

abilities:
  jab:
    display: {name: Jab, color: "#a8a29e"}
    tags: ability.attack
    timeline: {at: 0.2s, call: strike, with: [6, 0], if: "distance(self, target) < 2.5"}

procedures:
  send_wave:
    do:
      repeat: 4
      as: n
      do:
        spawn: footman
        team: n % 2
        position: ["if(n % 2 == 0, -12, 12)", "if(n < 2, -6, 6)"]
        lifetime: 25s
