ironstep: 2
tags: [state.dead, state.stunned, on.hurt, on.dealt, on.died, on.kill]
attributes:
  power: {default: 20}
  max_health: {default: 100}
  health:
    default: 100
    min: 0
    max: max_health
    on_min:
      - {add_tag: state.dead}
      - {event: on.kill, unit: cause.instigator, target: self}
      - {event: on.died, target: cause.instigator}
  damage:
    meta: immediate
    on_resolve:
      - {let: {lost: "min(value, self.health)"}}
      - {event: on.hurt, value: lost, target: source}
      - {change: health, add: -value}
      - {event: on.dealt, unit: source, value: lost, target: self}
attribute_sets:
  vitals: {power: default, max_health: default, health: default, damage: default}
effects:
  strike: {modifiers: {attribute: damage, add: source.power}}
units:
  fighter: {attribute_sets: vitals, radius: 0.5}
