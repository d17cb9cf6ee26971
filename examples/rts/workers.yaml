# Workers carry ore from a mine to a hall, and put up buildings. Both jobs are orders, so they queue like any other.
ironstep: 2

constants:
  ore_a_trip: 15
  digging_time: 1.5s
  working_range: 0.7

tags: [gathering]

attributes:
  ore: {display: {name: Ore}, min: 0}

vars:
  workers: table      # of a player

units:
  worker:
    extends: person
    display: {name: Worker, description: Gathers ore and builds., color: "#ffd43b"}
    params: {price: 50, build_time: 4s}
    solid: {if: "not has(self, gathering)"}     # so that a busy mine does not jam
    attributes: {ore: 0}
    abilities: [stab, dig, unload]
    on_ready:     # and not on_spawn, which would replace that of `person`
      - {set: "self.player.workers[self]", to: 1}
      - {append: self.blueprints, with: [hall, barracks, tower]}

  mine:
    display: {name: Mine, color: "#fab005"}
    radius: 1.5
    obstacle: {circle: 1.5, blocks: walk}
    attributes: {ore: 50000}

commands:
  gather:
    display: {description: The selected workers gather from the mine that is nearest to a point.}
    args: {x: number, y: number, shift: number}
    do:
      each: {in: player.selection, where: target.type == worker}
      do: {call: order_unit, with: [target, gathering_ore, x, y, nobody, infinite, shift]}

  help_build:
    display: {description: The selected workers work on a building that is not finished.}
    args: {site: unit, shift: number}
    if: site.player == player and has(site, building) and site.progress < 1
    do:
      each: {in: player.selection, where: target.type == worker}
      do: {call: order_unit, with: [target, constructing, site.position.x, site.position.y, site, infinite, shift]}

effects:
  gathering_ore:
    extends: order
    display: {name: Gather}
    grants: {tags: gathering}
    on_execute:
      if: not active(self, dig)
      do:
        - if: self.ore > 0
          do:
            - {find: {in: self.player.halls, nearest: true}, as: store}
            - {activate: unload, target: store, if: exists(store)}
          else:
            - {find: {from: [self.order_x, self.order_y], where: target.type == mine, nearest: true}, as: seam}
            - {if: exists(seam), do: {activate: dig, target: seam}, else: {call: next_order, with: self}}
    on_end: {cancel: dig}

  constructing:
    extends: order
    display: {name: Build}
    vars: {site: self.order_target}
    on_apply: {seek: site, range: working_range}
    on_execute:
      - if: distance(self, site) <= working_range
        change: progress
        unit: site
        add: order_reaction_time / site.type.build_time
      - {call: next_order, with: self, if: not exists(site) or site.progress == 1}

abilities:
  dig:
    display: {name: Dig, color: "#fab005"}
    range: working_range
    approach: true
    timeline:
      at: digging_time
      do:
        - {change: ore, unit: self, add: "min(ore_a_trip, target.ore)"}
        - {change: ore, add: -ore_a_trip}
        - {destroy: target, if: target.ore == 0}
  unload:
    display: {name: Unload, color: "#fab005"}
    range: working_range
    approach: true
    on_start:
      - {change: funds, unit: self.player, add: self.ore}
      - {change: ore, unit: self, override: 0}
      - {call: next_order, with: self, if: size(self.queued_orders) > 0}    # or gathering would never let the next one begin
