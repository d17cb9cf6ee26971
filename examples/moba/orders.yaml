# What a click does. An order that takes more than a walk is an effect, which waits while its unit is stunned or casting.
# Minions, towers and beasts follow the same orders as heroes.
ironstep: 2

constants:
  notice_range: 7          # how near an enemy must be to draw a unit that is advancing

tags: [order]

commands:
  move:
    display: {name: Move, description: A click on the ground.}
    args: {x: number, y: number}
    if: &alive not has(self, state.dead)
    do: [{call: drop_orders}, {seek: [x, y]}]
  attack:
    display: {name: Attack, description: A click on an enemy.}
    args: {whom: unit}
    if: *alive
    do: [{call: drop_orders}, {apply: attacking, params: {quarry: whom}}]
  attack_move:
    display: {name: Attack-move, description: "Walks to a point, and fights whatever it meets."}
    args: {x: number, y: number}
    if: *alive
    do: [{call: drop_orders}, {apply: advancing, params: {x: x, y: y}}]
  stop:
    display: {name: Stop}
    do: {call: drop_orders}
  cast:
    display: {name: Cast, description: "Casts a skill at a point, walking into range first."}
    args: {what: ability, x: number, y: number}
    if: can_act
    do: [{remove: {tag: order}}, {activate: what, aim: [x, y]}]
  cast_on:
    display: {name: Cast on, description: "Casts a skill on a unit in sight, walking into range first."}
    args: {what: ability, whom: unit}
    if: can_act and sees(self, whom)
    do: [{remove: {tag: order}}, {activate: what, target: whom}]

procedures:
  drop_orders:
    do: [{remove: {tag: order}}, {cancel: recall}, {halt: true, if: "not has(self, held.busy.casting)"}]

  # `attack` walks into reach by itself. A unit that is there already stands until its next blow.
  engage:
    args: [foe]
    do:
      if: distance(self, foe) > self.reach or cooldown(self, attack) == 0
      do: {activate: attack, target: foe}
      else: {halt: true}

effects:
  standing_order:
    display: {description: What every order extends.}
    tags: order
    duration: infinite
    period: if(has(self, hero), 0.1s, 0.5s)
    ongoing: {none: held.busy}
    on_resume: execute_and_reset

  attacking:
    extends: standing_order
    display: {name: Attacking, description: Chases one enemy until it dies or is lost from sight., color: "#ef4444"}
    on_execute:
      if: has(param.quarry, targetable) and enemies(self, param.quarry) and sees(self, param.quarry)
      do: {call: engage, with: param.quarry}
      else: [{halt: true}, {end: true}]

  advancing:
    extends: standing_order
    display: {name: Advancing, description: "Walks to a point, and fights whatever it meets.", color: "#f97316"}
    on_execute:
      - {find: {circle: notice_range, where: is_fair_game, nearest: true}, as: foe}
      - if: exists(foe)
        do: {call: engage, with: foe}
        else: {seek: [param.x, param.y]}
