# While a player holds `fire`, its hero makes a spark and a bolt and hums. So each late release or press is mispredicted.
ironstep: 2
tick_rate: 60
input: {buttons: [fire], axes: [move_x, move_y]}
tags: [cue.bang, cue.hum]
space: {bounds: {length: 60, width: 60}, fog: {cell_size: 2}}

attributes:
  max_shots: {default: 1000}
  shots: {max: max_shots}

effects:
  humming: {duration: 4t, cues: cue.hum}

projectiles:
  bolt: {speed: 10, radius: 0.1, duration: 20t, teams: enemies}

abilities:
  fire:
    display: {name: Fire}
    button: fire
    activation: while_held
    cooldown: 6t
    on_start:
      - {change: shots, add: 1, unit: self}
      - {spawn: spark, player: self.player, team: self.team, position: {ahead: 1}, lifetime: 25t}
      - {launch: bolt}
      - {cue: cue.bang}
      - {apply: humming, unit: self}

units:
  spark: {}
  hero: {attributes: {max_shots: default, shots: 0}, abilities: fire, radius: 0.5, sight: 5, move: {speed: 6}}

commands:
  leap: {args: {x: number, y: number}, do: {teleport: [x, y]}}

players:
  on_join: {spawn: hero, player: player, team: player, position: [player * 20, 0]}
