name: health takes damage and healing, and the dead take neither
ironstep: 2
include: ../gauges.yaml
units: {dummy: {attribute_sets: health, attributes: {max_health: 50}}}
script:
  - {at: 0, spawn: dummy, as: d}
  - {at: 1t, unit: d, do: [{change: damage, add: 20}, {change: healing, add: 5}]}
  - {at: 2t, unit: d, do: [{add_tag: immune.damage}, {change: damage, add: 20}, {remove_tag: immune.damage}]}
  - {at: 3t, change: damage, add: 99, unit: d}
  - {at: 4t, unit: d, do: [{change: healing, add: 5}, {change: damage, add: 5}]}
expect:
  - {at: 1t, that: d.health == 35, events: {kind: signal, name: reaction.damaged, value: 20}}
  - {at: 2t, that: d.health == 35}
  - at: 3t
    that: "has(d, state.dead)"
    events: [{kind: signal, name: reaction.damaged, value: 35}, {kind: signal, name: reaction.killed, count: 1}]
  - {at: 4t, that: d.health == 0, events: {kind: signal, count: 0}}
---
name: stamina exhausts, and comes back after a second at 10 each half second
ironstep: 2
include: ../gauges.yaml
units: {dummy: {attribute_sets: stamina}}
script:
  - {at: 0, spawn: dummy, as: d}
  - {at: 0, change: stamina_damage, add: 100, unit: d}
expect:
  - {at: 0, that: "has(d, state.exhausted)", events: {kind: signal, name: reaction.exhausted}}
  - {at: 59t, that: d.stamina == 0}
  - {at: 1s, that: d.stamina == 10}
  - {at: 1.5s, that: [d.stamina == 20, "not has(d, state.exhausted)"]}
  - {at: 10s, that: d.stamina == 100}
---
name: a gauge drains once it has been left alone, and a new blow puts that off
ironstep: 2
include: ../gauges.yaml
units: {dummy: {attribute_sets: break}}
script:
  - {at: 0, spawn: dummy, as: d}
  - {at: 0, change: break_damage, add: 40, unit: d}
  - {at: 3.5s, change: break_damage, add: 10, unit: d}
expect:
  - {at: 119t, that: d.break == 40}
  - {at: 2s, that: d.break == 35}
  - {at: 3s, that: d.break == 30}
  - {at: 329t, that: d.break == 40}
  - {at: 5.5s, that: d.break == 35}
  - {at: 20s, that: d.break == 0}
---
name: a full break gauge stands still for its reset time, then starts again from its trim
ironstep: 2
include: ../gauges.yaml
units: {dummy: {attribute_sets: break, attributes: {break_reset: 4.5s, break_trim: 0.25}}}
script:
  - {at: 0, spawn: dummy, as: d}
  - {at: 0, change: break_damage, add: 130, unit: d}
expect:
  - {at: 0, that: [d.break == 100, "has(d, state.broken)"], events: {kind: signal, name: reaction.break, count: 1}}
  - {at: 269t, that: [d.break == 100, "has(d, state.broken)"]}
  - {at: 4.5s, that: [d.break == 25, "not has(d, state.broken)"]}
  - {at: 15s, that: d.break == 0}
---
name: stagger reacts at its threshold, to the sum of a tick's blows
ironstep: 2
include: ../gauges.yaml
units: {dummy: {attribute_sets: stagger}}
script:
  - {at: 0, spawn: dummy, as: d}
  - {at: 0, change: stagger_damage, add: 79, unit: d}
  - {at: 10t, unit: d, do: [{change: stagger_damage, add: 1}, {change: stagger_damage, add: 4}]}
  - {at: 20t, change: stagger_damage, add: 10, unit: d}
expect:
  - {at: 9t, that: "not has(d, state.helpless)"}
  - {at: 10t, that: [d.stagger == 84, "has(d, state.helpless.staggered)"], events: {kind: signal, name: reaction.stagger, count: 1}}
  - {at: 69t, that: [d.stagger == 84, "has(d, state.helpless)"]}
  - {at: 70t, that: [d.stagger == 0, "not has(d, state.helpless)"]}
---
name: full poise gives way only to a blow above its level, and for longer to a heavier one
ironstep: 2
include: ../gauges.yaml
units: {dummy: {attribute_sets: poise, attributes: {poise_level: 1}}}
script:
  - {at: 0, spawn: dummy, as: d}
  - {at: 0, change: poise_damage, add: 29, unit: d, cause: {params: {impact: 3}}}
  - {at: 1t, change: poise_damage, add: 5, unit: d, cause: {params: {impact: 1}}}
  - {at: 2t, change: poise_damage, add: 5, unit: d, cause: {params: {impact: 3}}}
expect:
  - {at: 1t, that: [d.poise == 30, "not has(d, state.helpless)"]}
  - {at: 2t, that: "remaining(d, flinching) == 0.4s", events: {kind: signal, name: reaction.flinch, value: 2}}
  - {at: 26t, that: [d.poise == 0, "not has(d, state.helpless)"]}
---
name: knock-out and dismember each set off their reaction
ironstep: 2
include: ../gauges.yaml
units: {dummy: {attribute_sets: [knockout, dismember], attributes: {knockout_reset: 2.5s, knockout_trim: 0.5}}}
abilities:
  lose_arm: {triggers: {event: reaction.dismember}, duration: infinite}
script:
  - {at: 0, spawn: dummy, as: d}
  - {at: 0, unit: d, do: [{grant: lose_arm}, {change: knockout_damage, add: 100}]}
  - {at: 0.5s, change: dismember_damage, add: 100, unit: d}
expect:
  - {at: 0, that: "has(d, state.helpless.knocked_out)", events: {kind: signal, name: reaction.knockout}}
  - {at: 0.5s, that: ["has(d, state.dismembered)", "active(d, lose_arm)"]}
  - {at: 149t, that: d.knockout == 100}
  - {at: 2.5s, that: ["not has(d, state.helpless)", d.knockout == 50]}
  - {at: 20.5s, that: [d.dismember == 0, "not has(d, state.dismembered)"]}
---
name: each immunity tag keeps its gauge empty
ironstep: 2
include: ../gauges.yaml
units:
  golem:
    attribute_sets: [break, stagger, poise, knockout, dismember, hatred]
    tags: [immune.break, immune.stagger, immune.poise, immune.knockout, immune.dismember, immune.hatred]
script:
  - {at: 0, spawn: golem, as: g}
  - at: 0
    unit: g
    do:
      - {change: break_damage, add: 500}
      - {change: stagger_damage, add: 500}
      - {change: poise_damage, add: 500}
      - {change: knockout_damage, add: 500}
      - {change: dismember_damage, add: 500}
      - {change: hatred_gain, add: 500}
expect:
  - at: 0
    that: [g.break + g.stagger + g.poise + g.knockout + g.dismember + g.hatred == 0, "not has(g, state)"]
    events: {kind: mailbox_resolved, count: 6}
---
name: hatred remembers who earned it, enrages when full, and is forgotten when it has drained
ironstep: 2
include: ../gauges.yaml
units:
  beast: {attribute_sets: hatred, attributes: {hatred_reset: 1.5s, hatred_trim: 0.1}}
  hunter: {}
effects:
  insult: {modifiers: {attribute: hatred_gain, add: level}}
script:
  - {at: 0, spawn: beast, as: b}
  - {at: 0, spawn: hunter, as: first}
  - {at: 0, spawn: hunter, as: second}
  - {at: 0, apply: insult, level: 40, source: first, unit: b}
  - {at: 1t, every: 1t, until: 2t, apply: insult, level: 30, source: second, unit: b}
expect:
  - {at: 1t, that: [b.hatred == 70, "not has(b, state.enraged)"]}
  - {at: 2t, that: ["b.grudges[first] == 40", "b.grudges[second] == 60", "has(b, state.enraged)"]}
  - {at: 92t, that: [b.hatred == 10, "size(b.grudges) == 2"]}
  - {at: 6s, that: [b.hatred == 0, "size(b.grudges) == 0"]}
