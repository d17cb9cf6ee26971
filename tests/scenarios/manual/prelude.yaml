# The two dummies a and b, and a way to keep an order: each `step` adds one digit to a.trace.
ironstep: 1
include: [../cases/base.yaml]
procedures:
  step: {args: [digit], do: [{change: trace, override: a.trace * 10 + digit, unit: a}]}
