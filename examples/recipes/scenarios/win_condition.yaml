name: the first team to two kills wins
ironstep: 2
include: ../base.yaml
attributes:
  score: {max: 2, on_max: {end_match: victory, winner: self.team}}
teams: {attributes: {score: 0}}
units:
  hero:
    attribute_sets: vitals
    on_event:
      on.kill: {if: "enemies(self, target)", change: score, unit: self.team, add: 1}
      on.died: {destroy: self}
script:
  - {at: 0, spawn: hero, as: a, team: 1, attributes: {power: 100}}
  - {at: 0, spawn: hero, as: b, team: 0}
  - {at: 0, spawn: hero, as: c, team: 0}
  - {at: 1s, apply: strike, unit: b, source: a}
  - {at: 2s, apply: strike, unit: c, source: a}
expect:
  - {at: 1s, that: [team(1).score == 1, team(0).score == 0], events: {kind: match_ended, count: 0}}
  - {at: 2s, that: team(1).score == 2, events: {kind: match_ended, name: victory, value: 1}}
