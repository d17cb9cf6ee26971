name: kill credit through a poison, with assists, experience and a level-up
ironstep: 2
include: ../base.yaml
vars: {hurt_until: table}
attributes:
  kills: {}
  assists: {}
  experience: {on_change: {set_level: "floor(curve(level_at, self.experience))"}}
curves:
  level_at: {0: 1, 100: 2, 250: 3}
effects:
  poison: {duration: 5s, period: 1s, modifiers: {attribute: damage, add: 15}}
units:
  hero:
    attribute_sets: vitals
    attributes: {kills: 0, assists: 0, experience: 0}
    on_level: {change: power, add: 5 * value}
    on_event:
      on.hurt: {set: "self.hurt_until[cause.instigator]", to: tick + 10s}
      on.kill: [{change: kills, unit: self, add: 1}, {change: experience, unit: self, add: 120}]
      on.died:
        - each: {in: self.hurt_until, where: value >= tick and target != cause.instigator}
          do: [{change: assists, add: 1}, {change: experience, add: 40}]
        - {clear: self.hurt_until}
script:
  - {at: 0, spawn: hero, as: victim}
  - {at: 0, spawn: hero, as: early}
  - {at: 0, spawn: hero, as: ally}
  - {at: 0, spawn: hero, as: poisoner}
  - {at: 0, apply: strike, unit: victim, source: early}
  - {at: 8s, apply: poison, unit: victim, source: poisoner}
  - {at: 9s, apply: strike, unit: victim, source: ally}
expect:
  - {at: 10s, that: [victim.health == 15, poisoner.kills == 0]}
  - at: 11s
    that: [poisoner.kills == 1, poisoner.assists == 0, poisoner.level == 2, poisoner.power == 25,
           ally.assists == 1, ally.experience == 40, ally.level == 1, early.assists == 0]
