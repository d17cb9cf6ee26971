ironstep: 2
tags: [a, b]
attributes: {hp: {}}
sweeps: {s: {circle: 1}, t: {extends: s, box: {length: 1, width: 1}}}
units:
  p: {tags: a, attributes: {hp: 1}, move: {speed: 1}, solid: {mass: 2}, display: {x: {y: 1}}}
  q: {extends: p, tags: b, solid: true, without: [move, {tags: a, display: {x: y}}]}
script: {at: 0, spawn: q}
