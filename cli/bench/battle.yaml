# Two armies, mixed over a square with 4 of area for each soldier. Whoever falls comes back somewhere else.
ironstep: 1
name: Battle

attributes:
  max_health: {default: 100}
  health: {default: 100, min: 0, max: max_health, on_min: {call: fall}}
  attack: {default: 15}
  speed: {default: 2}
  sight: {default: 4}
  reach: {default: 1}
  deaths: {}
  field: {}

effects:
  banner: {duration: infinite, modifiers: {attribute: attack, add: 5}}
  hunting:
    duration: infinite
    period: 0.5s
    on_execute:
      - {find: {circle: self.sight, teams: enemies, nearest: true}, as: foe}
      - if: exists(foe)
        do:
          - {activate: strike, target: foe, if: "distance(self, foe) <= self.reach"}
          # Each circles its enemy, so that nobody comes to rest.
          - {seek: {of: foe, ahead: 0.8, angle: "random(0, 360)"}}
  wound: {modifiers: {attribute: health, add: -source.attack}}

abilities:
  strike: {cooldown: 1s, timeline: {at: 0.2s, apply: wound}}

units:
  soldier:
    radius: 0.4
    attributes:
      {max_health: default, health: default, attack: default, speed: default, sight: default, reach: default,
       deaths: default, field: default}
    effects: [banner, hunting]
    abilities: strike
    move: {speed: self.speed}

procedures:
  fall:
    do:
      - {change: deaths, add: 1}
      - {change: health, override: self.max_health}
      - {teleport: ["random(0, self.field)", "random(0, self.field)"]}

commands:
  muster:
    host_only: true
    args: {count: number, total: number}
    do:
      - {let: {side: sqrt(4 * total)}}
      - repeat: count
        as: n
        do: {spawn: soldier, team: (n + tick) % 2, position: ["random(0, side)", "random(0, side)"], attributes: {field: side}}
