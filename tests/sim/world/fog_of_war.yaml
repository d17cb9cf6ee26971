# A restless game for test_sight.c. Units come, go, hide and change sides, and walls and bushes rise and fall. The players'
# input moves units too, so that a prediction of it can be wrong.
ironstep: 2
input: {buttons: [attack, guard], axes: [move_x, move_y]}
limits: {units: 64, effects: 128, grants: 1, runs: 1, volumes: 32, cues: 1, entries: 512, ties: 1, parts: 1}
vars: {vision: 4, nose: 0, sneaking: 0}
space:
  bounds: {length: 35, width: 12}
  fog: {cell_size: 0.5}
  obstacles:
    - {box: {length: 1, width: 6}, at: [-8, 1], angle: 20}
    - {circle: 1.5, at: [4, -2]}
    - {polygon: [[11, 0], [15, 0], [15, 4], [14, 1]]}
areas:
  bush: {circle: 2, teams: all, conceals: true, duration: 30t}
effects:
  restless:
    duration: infinite
    period: 5t
    on_execute:
      - {dash: "random(0, 2)", angle: "random(0, 360)", duration: 3t, if: "random(0, 1) < 0.4"}
      - {set: self.vision, to: "random(-1, 6)", if: "random(0, 1) < 0.1"}
      - {set: self.nose, to: "random(-3, 5)", if: "random(0, 1) < 0.3"}
      - {set: self.sneaking, to: "random(0, 1) < 0.3", if: "random(0, 1) < 0.3"}
      - {set_team: "floor(random(-1, 3))", if: "elapsed > 0 and random(0, 1) < 0.05"}
      - {area: bush, if: "random(0, 1) < 0.03"}
      - {destroy: self, if: "elapsed > 0 and random(0, 1) < 0.05"}
units:
  hero: {radius: 0.25, move: {speed: 20}, sight: self.vision, detects: self.nose, hidden: self.sneaking}
  scout: {radius: 0.25, effects: restless, sight: self.vision, detects: self.nose, hidden: self.sneaking}
  tower: {obstacle: {box: {length: 3, width: 1}}, sight: self.vision, detects: self.nose, hidden: self.sneaking}
players:
  on_join: {spawn: hero, player: player, team: player % 3, position: [0, 0]}
script:
  - {at: 0, every: 4t, spawn: scout, team: "floor(random(-1, 3))", position: ["random(-17, 17)", "random(-6, 6)"]}
  - {at: 0, every: 9t, spawn: tower, team: "floor(random(0, 3))", position: ["random(-17, 17)", "random(-6, 6)"],
     angle: "random(0, 180)", lifetime: 25t}
