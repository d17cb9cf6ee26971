name: a merge puts its pairs where it stands
ironstep: 2
display: {boosted: &boosted {scale: 2}}
vars: {dealt: 0}
units: {man: {}}
script:
  - {at: 0, spawn: man, as: a}
  - {at: 1t, do: [{let: {scale: 1}}, {let: {<<: *boosted, hit: 10 * scale}}, {set: a.dealt, to: hit}]}
expect: {at: 2t, that: a.dealt == 20}
