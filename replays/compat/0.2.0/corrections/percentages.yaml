name: a % that touches a number is a percentage
ironstep: 2
vars: {sum: 0}
units: {man: {}}
script:
  - {at: 0, spawn: man, as: a}
  - {at: 1t, set: a.sum, to: 20% - 7}
expect: {at: 2t, that: a.sum == -6.8}
