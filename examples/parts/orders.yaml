# Selecting units and giving them orders, as a strategy game does. Any game can include this file.
#
# It expects
#   - a `players` key, since a selection is kept on its player's holder;
#   - that each type which takes orders extends `obedient`, and sets its `walk_speed`;
#   - for one that fights, an ability that extends `weapon`, a `weapon_range` and a `guard_range`;
#   - the tag `attackable` on whatever may be attacked, and some `sight`, since units fight only what their team sees.
# It gives
#   - the commands select_box, select_more, select_unit, move, attack_move, patrol, attack and hold;
#   - the procedures order_unit, order_group and next_order, for the game's own orders and commands.
#
# An order is a lasting effect that extends `order`, and a unit always has exactly one. It finds its place in
# `self.order_x` and `self.order_y` and its unit in `self.order_target`, and calls next_order when it is done.
ironstep: 2

constants:
  max_queued_orders: 8
  order_reaction_time: 0.25s
  formation_spacing: 1.5        # a group that is spread wider than this allows closes up as it goes

tags:
  - takes_orders
  - attackable
  - weapon.in_use
  - weapon.ready                # an event
  - order.idle                  # held by a unit that has nothing to do
  - order.arrived               # an event

attributes:
  walk_speed: {display: {name: Speed}, min: 0}
  weapon_range: {display: {name: Range}}
  guard_range: {display: {name: Guard range, description: It goes for enemies that come this near.}}

vars:
  selection: list               # of a player: its selected units
  queued_orders: list of effect
  queued_details: list          # for each of those: x, y, target and pace
  order_x: 0
  order_y: 0
  order_target: nobody
  order_pace: infinite          # the speed of the slowest in its group
  last_order_x: 0               # where its orders will leave it
  last_order_y: 0
  diverted: false               # it has left its way to fight

formulas:
  # Where `target` will be when a new order begins.
  order_start_x: if(shift, target.last_order_x, target.position.x)
  order_start_y: if(shift, target.last_order_y, target.position.y)

units:
  obedient:
    tags: takes_orders
    attributes: {walk_speed: 1, weapon_range: 0, guard_range: 0}
    move: {speed: "if(self.diverted, self.walk_speed, min(self.walk_speed, self.order_pace))"}
    effects: guarding
    on_arrive: {event: order.arrived}

abilities:
  # One blow at `target`. The next comes when its `duration` is over.
  weapon: {tags: weapon, owns: weapon.in_use, duration: 1s, on_end: {event: weapon.ready, unit: self}}

# With `shift` at 1, an order waits for the unit's earlier ones. At 0 it replaces them.
commands:
  select_box:
    display: {description: Selects the player's units between two opposite corners.}
    args: {x1: number, y1: number, x2: number, y2: number}
    do: [{clear: player.selection}, {call: add_box_to_selection, with: [x1, y1, x2, y2]}]
  select_more:
    display: {description: Adds those in a box to the selection.}
    args: {x1: number, y1: number, x2: number, y2: number}
    do: {call: add_box_to_selection, with: [x1, y1, x2, y2]}
  select_unit:
    args: {who: unit, shift: number}
    if: who.player == player and has(who, takes_orders)
    do:
      - {clear: player.selection, if: not shift}
      - {append: player.selection, with: who, if: "index_of(player.selection, who) < 0"}
  move:
    display: {description: "Walks there, whatever it meets."}
    args: {x: number, y: number, shift: number}
    do: {call: order_group, with: [moving, x, y, shift]}
  attack_move:
    display: {description: "Walks there, and fights whatever it meets."}
    args: {x: number, y: number, shift: number}
    do: {call: order_group, with: [attack_moving, x, y, shift]}
  patrol:
    display: {description: "Attack-moves there and back, for ever. Several points make a round."}
    args: {x: number, y: number, shift: number}
    do: {call: order_group, with: [patrolling, x, y, shift]}
  attack:
    display: {description: Goes for one enemy until it is dead or out of sight.}
    args: {foe: unit, shift: number}
    if: has(foe, attackable) and enemies(self, foe) and sees(self, foe)
    do:
      each: {in: player.selection}
      do: {call: order_unit, with: [target, attacking, foe.position.x, foe.position.y, foe, infinite, shift]}
  hold:
    display: {description: "Stands still, and fights only what is in range."}
    args: {shift: number}
    do:
      each: {in: player.selection}
      do: {call: order_unit, with: [target, holding, order_start_x, order_start_y, nobody, infinite, shift]}

effects:
  order:
    tags: order
    removes: order
    duration: infinite
    period: order_reaction_time
    execute_on_apply: false

  moving:
    extends: order
    display: {name: Move}
    on_apply: {seek: [self.order_x, self.order_y]}
    on_event: {order.arrived: {call: next_order, with: self}}

  attack_moving:
    extends: moving
    display: {name: Attack-move}
    on_execute: {call: fight_on_the_way, if: "not has(self, weapon.in_use)"}
    on_event: {weapon.ready: {call: fight_on_the_way}}

  # Each point of a patrol goes to the back of the queue when it is reached. A lone point is paired with the start.
  patrolling:
    extends: attack_moving
    display: {name: Patrol}
    vars: {from_x: self.position.x, from_y: self.position.y}
    on_event:
      order.arrived:
        - if: size(self.queued_orders) == 0
          call: queue_order
          with: [self, patrolling, from_x, from_y, nobody, self.order_pace]
        - {call: queue_order, with: [self, patrolling, self.order_x, self.order_y, nobody, self.order_pace]}
        - {call: next_order, with: self}

  # What a unit does when it has no orders: it fights those that come near, and then goes back to its place.
  guarding:
    extends: attack_moving
    without: {on_event: order.arrived}
    display: {name: Guard}
    grants: {tags: order.idle}
    on_apply:
      - {set: self.order_x, to: self.position.x}
      - {set: self.order_y, to: self.position.y}
      - {set: self.last_order_x, to: self.position.x}
      - {set: self.last_order_y, to: self.position.y}
      - {set: self.order_pace, to: infinite}

  holding:
    extends: order
    display: {name: Hold}
    on_execute:
      - {call: next_order, with: self, if: size(self.queued_orders) > 0}
      - {call: fight_from_here, if: "not has(self, weapon.in_use)"}
    on_event: {weapon.ready: {call: fight_from_here}}

  attacking:
    extends: order
    display: {name: Attack}
    on_execute:
      if: sees(self, self.order_target)
      do: {call: chase_and_strike, with: self.order_target}
      else: {call: next_order, with: self}
    on_event: {weapon.ready: {call: strike_if_in_range, with: self.order_target}}

procedures:
  add_box_to_selection:
    args: [x1, y1, x2, y2]
    do:
      each:
        box: {length: abs(x2 - x1), width: abs(y2 - y1)}
        from: [(x1 + x2) / 2, (y1 + y2) / 2]
        angle: 0
        teams: all
        require: takes_orders
        where: target.player == player and index_of(player.selection, target) < 0
      do: {append: player.selection, with: target}

  # Sends the player's selection to a point. Each unit keeps its place in the group, and all go at the pace of the slowest.
  order_group:
    args: [what, x, y, shift]
    do:
      - {count: {in: player.selection}, as: members}
      - {let: {sum_x: 0, sum_y: 0, spread: formation_spacing, pace: infinite}}
      - each: {in: player.selection}
        do:
          - {set: sum_x, add: order_start_x}
          - {set: sum_y, add: order_start_y}
          - {set: pace, to: "min(pace, target.walk_speed)", if: target.walk_speed > 0}
      - {let: {middle_x: "sum_x / max(members, 1)", middle_y: "sum_y / max(members, 1)"}}
      - each: {in: player.selection}
        do: {set: spread, to: "max(spread, abs(order_start_x - middle_x), abs(order_start_y - middle_y))"}
      - {let: {scale: "min(1, formation_spacing * sqrt(members) / spread)"}}
      - each: {in: player.selection}
        do:
          - {let: {place_x: x + (order_start_x - middle_x) * scale, place_y: y + (order_start_y - middle_y) * scale}}
          - {call: order_unit, with: [target, what, place_x, place_y, nobody, pace, shift]}

  order_unit:
    args: [who, what, x, y, whom, pace, shift]
    do:
      - {if: not shift, do: [{clear: who.queued_orders}, {clear: who.queued_details}]}
      - {call: queue_order, with: [who, what, x, y, whom, pace], if: size(who.queued_orders) < max_queued_orders}
      - {call: next_order, with: who, if: "not shift or has(who, order.idle)"}

  queue_order:
    args: [who, what, x, y, whom, pace]
    do:
      - {append: who.queued_orders, with: what}
      - {append: who.queued_details, with: [x, y, whom, pace]}
      - {set: who.last_order_x, to: x}
      - {set: who.last_order_y, to: y}

  next_order:
    args: [who]
    do:
      - {halt: true, unit: who}
      - {set: who.diverted, to: false}
      - if: size(who.queued_orders) > 0
        do:
          - {pop: who.queued_orders, as: what}
          - {pop: who.queued_details, as: [x, y, whom, pace]}
          - {set: who.order_x, to: x}
          - {set: who.order_y, to: y}
          - {set: who.order_target, to: whom}
          - {set: who.order_pace, to: pace}
          - {apply: what, unit: who, source: who}
        else: {apply: guarding, unit: who, source: who}

  fight_on_the_way:
    do:
      - {find: {circle: self.guard_range, teams: enemies, seen: true, require: attackable, nearest: true}, as: foe}
      - if: exists(foe)
        do: [{set: self.diverted, to: true}, {call: chase_and_strike, with: foe}]
        else: {if: self.diverted, do: [{set: self.diverted, to: false}, {seek: [self.order_x, self.order_y]}]}

  fight_from_here:
    do:
      - {find: {circle: self.weapon_range, teams: enemies, seen: true, require: attackable, nearest: true}, as: foe}
      - {call: strike_if_in_range, with: foe}

  chase_and_strike:
    args: [foe]
    do: [{seek: foe, range: self.weapon_range}, {call: strike_if_in_range, with: foe}]

  strike_if_in_range:
    args: [foe]
    do:
      if: distance(self, foe) <= self.weapon_range and not has(self, weapon.in_use)
      do: [{face: foe}, {activate: {tag: weapon}, target: foe, unit: self}]
