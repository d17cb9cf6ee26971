name: a unit that is gone or has no position is infinitely far, and is not visible
ironstep: 2
vars: {to_gone: 0, to_nowhere: 0, in_view: 0}
units: {man: {}}
script:
  - {at: 0, spawn: man, as: a, position: [3, 4]}
  - {at: 0, spawn: man, as: nowhere}
  - {at: 0, spawn: man, as: gone, position: [3, 5]}
  - {at: 1t, destroy: gone}
  - {at: 2t, set: a.to_gone, to: "distance(a, gone)"}
  - {at: 2t, set: a.to_nowhere, to: "distance(a, nowhere)"}
  - {at: 2t, set: a.in_view, add: 1, if: "visible(a, gone) or visible(a, nowhere)"}
expect: {at: 3t, that: [a.to_gone == infinite, a.to_nowhere == infinite, a.in_view == 0]}
