# A post 2 high is 3 above the ground from tick 10. From tick 20 there is a cloud at its feet, which ends 4 to its east.
ironstep: 2
space: {bounds: {length: 20, width: 2}}
areas: {cloud: {line: {length: 4, width: 1}, z: [0, 1], display: {color: "#ffffff"}}}
abilities: {never: {if: false}}
units: {post: {radius: 0.5, height: 2, abilities: never}}
script:
  - {at: 0, spawn: post, as: a, position: [0, 0]}
  - {at: 10t, unit: a, teleport: [0, 0, 3]}
  - {at: 20t, unit: a, area: cloud}
