ironstep: 1
include: [../manual/prelude.yaml]
name: an instance has no time left while its first duration is evaluated
effects:
  rot: {duration: "10t + min(remaining(self, rot), 3t)", stacking: {limit: 1}}
script:
  - {at: 0, apply: rot, unit: a}
  - {at: 1t, apply: rot, unit: b}
  - {at: 8t, apply: rot, unit: a}
expect:
  - {at: 1t, that: ["remaining(a, rot) == 9", "remaining(b, rot) == 10"]}
  - {at: 8t, that: "remaining(a, rot) == 12"}
