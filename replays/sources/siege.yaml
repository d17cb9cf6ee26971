# Two teams in a keep, for the golden of revision 2: tiles, polygons, walls raised in play, crowds, paths, sight, fog,
# lists and names, and each correction. It is meant to reach much of the simulation, not to be fair.
ironstep: 2
name: Siege
tick_rate: 20
input: {buttons: [shoot, swing, raise, leap, smoke], axes: [move_x, move_y]}
tags: [stealthed, immune, rooted, boon]
constants: {west: [3, 8], east: [29, 8], vault: [30.5, 14.5], toll: 20% + 5}
formulas: {is_hurt: self.health < 60}

space:
  fog: {cell_size: 0.5}
  tiles:
    legend: {"~": walk, "T": sight, "=": [walk, shots]}
    rows:
      - "...............##..............."
      - "......~~~......##.......TT......"
      - ".....~~~~~.....##......TTTT....."
      - "......~~~.......#.......TT......"
      - "................................"
      - "...............#................"
      - "...............##.....=........."
      - "......................=........."
      - "................................"
      - "................................"
      - "...............##..............."
      - "....#..........##..............."
      - ".....#.........##..............."
      - "......#........##............###"
      - "...............##............#.."
      - "...............##............#.."
  obstacles:
    - {polygon: [[9, 11], [13, 11], [13, 14], [12, 14], [12, 12], [9, 12.5]]}
    - {polygon: [[19, 2], [21, 5], [19, 2]]}
    - {circle: 1, at: [21, 12], blocks: [walk, sight]}
    - {box: {length: 3, width: 0.6}, at: [11, 5], angle: 35}

attributes:
  health: {default: 100, min: 0, max: 100, on_min: {destroy: self}}
  speed: {default: 3.5}
  gold: {}
vars: {orders: list, build_queue: list of unit_type, foes: list, favourite: item, arrivals: 0, way_home: 0}
items:
  torch: {params: {price: 3}}
  ladder: {params: {price: 8}}

effects:
  rally: {duration: infinite, tags: boon, stacking: {limit: 1, level: highest}, require: {none: immune},
          modifiers: {attribute: speed, add: level * 0.25}}
  warded: {duration: 1s, grants: {tags: immune}, on_apply: {remove: {tag: boon}}}
  stealth: {duration: 2s, grants: {tags: stealthed}}
  on_watch:
    duration: infinite
    period: 1s
    on_execute:
      - {clear: self.foes}
      - {each: {circle: 7, teams: enemies, seen: true, nearest: true, limit: 3}, do: {append: self.foes, with: target}}
      - {find: {in: self.foes, where: "index_of(self.foes, target) == 0 and sees(self, target)"}, as: foe}
      - {if: "exists(foe) and visible(self, foe)", launch: bolt, target: foe}
      - {if: exists(foe), set: foe.way_home, to: "min(99, path_length(foe, west.x, west.y))"}
  drilling:
    duration: infinite
    period: 2s
    on_execute:
      - if: size(self.build_queue) > 0
        do:
          - {pop: self.build_queue, as: kind}
          - {spawn: kind, owner: self, as: made, lifetime: 8s}
          - {seek: vault, unit: made, if: kind == ghost}
          - {find: {teams: enemies, where: target.type == tower, nearest: true}, as: foe}
          - {seek: foe, range: 0.5, unit: made, if: kind == ram and exists(foe)}

projectiles:
  bolt: {speed: 14, range: 12, radius: 0.1, pierce: 1, on_hit: [{change: health, add: -toll}, {push: 0.6, duration: 0.2s}],
         on_obstacle: {area: embers}}
sweeps:
  whirl: {line: {length: 2, width: 0.3}, turn: elapsed * 200, duration: 3t, teams: enemies,
          on_hit: [{change: health, add: -4}, {push: 1, through: units}]}
areas:
  embers: {circle: 0.6, duration: 0.5s, on_hit: {change: health, add: -1}}
  banner: {circle: 3, attached: true, teams: allies, aura: rally}
  smoke: {circle: 2, duration: 3s, teams: allies, conceals: true}
  bush: {circle: 1.5, teams: all, conceals: true}

abilities:
  shoot: {button: shoot, cooldown: 0.5s, on_start: {launch: bolt}}
  swing: {button: swing, cooldown: 1s, duration: 4t, on_start: {sweep: whirl}}
  raise:
    button: raise
    cooldown: 3s
    if: "free(self.position.x, self.position.y, 0.4)"
    on_start: {spawn: barricade, position: {ahead: 1}, lifetime: 2s}
  leap:
    button: leap
    cooldown: 2s
    on_start: {if: is_hurt, do: {teleport: {ahead: -3}}, else: {dash: 4, duration: 0.3s, through: [obstacles, units]}}
  smoke: {button: smoke, cooldown: 5s, on_start: [{area: smoke}, {apply: stealth}, {apply: warded}]}

units:
  captain:
    attributes: {health: default, speed: default, gold: 20}
    abilities: [shoot, swing, raise, leap, smoke]
    inventory: true
    radius: 0.5
    solid: {mass: 3, if: "not has(self, stealthed)"}
    sight: 8
    detects: 2
    hidden: stealthed
    move: {speed: self.speed}
    on_spawn:
      - {area: banner, position: {ahead: 1}, level: 1 + self.player}
      - {set: self.favourite, to: "if(self.player < 2, torch, ladder)"}
      - {let: {what: self.favourite}}
      - {give: what}
      - {change: gold, add: -what.price}
    bot:
      target: {teams: enemies, where: target.player >= 0, nearest: true}
      range: 2
      retreat: self.health < 30
      home: [16, 8.5]
      buttons: {shoot: "random(0, 1) < 0.3", swing: "distance(self, target) < 3", raise: "random(0, 1) < 0.05",
                leap: "random(0, 1) < 0.05", smoke: "random(0, 1) < 0.03"}
  soldier:
    attributes: {health: default, speed: default}
    radius: 0.4
    solid: true
    sight: 4
    move: {speed: self.speed}
    on_arrive:
      - {set: self.arrivals, add: 1 + value}
      - {if: size(self.orders) >= 2, do: [{pop: self.orders, as: [x, y]}, {seek: [x, y]}]}
  ram: {radius: 0.7, solid: {mass: 10}, obstacle: {circle: 0.6, blocks: shots}, move: {speed: 2}}
  ghost: {radius: 0.3, solid: true, hidden: {none: immune}, move: {speed: 5, through: [units, obstacles]}}
  wolf: {attributes: {health: 30}, radius: 0.3, solid: true, sight: 5, effects: on_watch, move: {speed: 5}}
  barricade: {attributes: {health: 20}, obstacle: {box: {length: 0.4, width: 3}}}
  statue: {radius: 0.6, solid: {mass: infinite}}
  tower:
    attributes: {health: default}
    obstacle: {polygon: [[-1, -1], [1, -1], [1, 1], [0, 0.4], [-1, 1]]}
    sight: 9
    detects: 4
    effects: [on_watch, drilling]
    on_spawn:
      - {append: self.build_queue, with: [ram, ghost]}
      - {append: self.build_queue, with: ram, index: 1}
      - {set: "self.build_queue[1]", to: ghost}

players:
  on_join: {spawn: captain, player: player, team: player % 2, position: [4 + 24 * (player % 2), 6 + player]}

script:
  - {at: 0, spawn: tower, team: 0, position: [8, 8], angle: 10}
  - {at: 0, spawn: tower, team: 1, position: [25, 11], as: keep}
  - {at: 0, spawn: statue, position: [18, 8], as: statue}
  - {at: 0, area: bush, unit: statue, position: [13, 8]}
  - at: 1t
    repeat: 48
    as: n
    do:
      - {spawn: soldier, team: n % 2, position: [1 + 25 * (n % 2) + floor(n / 12), 5 + floor(n % 12 / 2)], as: made}
      - {append: made.orders, with: [16, 4.5, 30.5, 14.5], if: n % 3 == 0}
      - {seek: ["if(n % 2 == 0, east.x, west.x)", 8], unit: made}
  - {at: 3s, spawn: barricade, position: [16, 8.5], lifetime: 3s}
  - {at: 4s, spawn: wolf, position: [15.5, 12], as: wolf}
  - {at: 4s, seek: statue, range: 1, unit: wolf, straight: true}
  - {at: 6s, every: 2s, unit: wolf, do: [{find: {where: target.player >= 0, nearest: true}, as: prey}, {seek: prey, range: 1}]}
  - {at: 9s, face: east, unit: keep}
  - {at: 12s, set_team: 0, unit: keep}
  - at: 14s
    each: {where: "target.type == soldier and path_length(target, 16, 4.5) < 14 and visible(16, 8.5, target.position.x, target.position.y)"}
    do: {for: target.orders, as: [x, y], do: {set: target.arrivals, add: x - y}}
