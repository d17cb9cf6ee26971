# A shooting range, in which the tests know where everything is.
ironstep: 1
space:
  bounds: {length: 20, width: 10}
  obstacles: [{circle: 1, at: [7, 3]}]

projectiles:
  bolt: {display: {color: "#ff00ff"}, speed: 6, radius: 0.4, range: 6}

units:
  archer: {radius: 0.5}

script:
  - {at: 0, spawn: archer, as: hero, player: 0, position: [-6, -3]}
  - {at: 0, spawn: archer, position: [6, -3]}
  - {at: 0, launch: bolt, angle: 0, unit: hero}
  - {at: 2s, unit: hero, each: {cone: {radius: 6, angle: 40}, angle: 90}, do: {destroy: target}}
