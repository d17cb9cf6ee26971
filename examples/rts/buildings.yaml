# A building blocks the way from the moment that its site is laid, and does its job once workers have finished it.
ironstep: 2

constants:
  site_health: 10%          # what a site starts with; the rest comes as it is built
  building_distance: 12     # a site is at most this far from the worker that lays it

tags: [building.finished]   # `building` is held, and `building.finished` is an event

attributes:
  progress:
    display: {name: Built}
    default: 1
    max: 1
    on_change: {change: health, add: value * self.max_health * (1 - site_health)}
    on_max: {event: building.finished}

vars:
  blueprints: list of unit_type     # of a worker: what it can build
  buildings: table                  # of a player, with sites
  halls: table                      # of a player, finished
  rally_x: 0                        # of a building: where its new units go
  rally_y: 0

units:
  # `clearance` is the radius of the open ground that a site needs. It takes in the corners.
  structure:
    extends: headquarters
    tags: [building, attackable]
    sight: if(self.progress == 1, stats[self.type].sight, 3)
    attribute_sets: body
    attributes: {progress: default}
    on_spawn:
      - {set: "self.player.buildings[self]", to: 1}
      - {set: self.rally_x, to: self.position.x + 6 * forward}
      - {set: self.rally_y, to: self.position.y}
      - {event: building.finished, if: self.progress == 1}

  hall:
    extends: structure
    display: {name: Hall, description: Trains workers and takes in ore. A side loses with its last one., color: "#e599f7"}
    params: {price: 400, build_time: 40s, clearance: 3}
    radius: 2
    obstacle: {box: {length: 4, width: 4}, blocks: walk}
    on_event:
      building.finished: [{append: self.products, with: worker}, {set: "self.player.halls[self]", to: 1}]
      production.done: {call: order_unit, with: [target, gathering_ore, self.rally_x, self.rally_y, nobody, infinite, false]}
    on_destroy:
      - {set: "self.player.halls[self]", to: 0}
      - {end_match: conquest, winner: 1 - self.team, if: size(self.player.halls) == 0}

  barracks:
    extends: structure
    display: {name: Barracks, description: Trains spearmen and archers., color: "#ffa94d"}
    params: {price: 150, build_time: 10s, clearance: 2.2}
    radius: 1.5
    obstacle: {box: {length: 3, width: 3}, blocks: walk}
    on_event:
      building.finished: {append: self.products, with: [spearman, archer]}
      production.done: {call: order_unit, with: [target, attack_moving, self.rally_x, self.rally_y, nobody, infinite, false]}

  tower:
    extends: structure
    display: {name: Tower, description: Shoots at whatever comes near., color: "#74c0fc"}
    params: {price: 120, build_time: 12s, clearance: 1}
    radius: 1
    obstacle: {circle: 1, blocks: walk}
    abilities: shoot
    on_event:
      building.finished: {apply: holding}

commands:
  build:
    display: {description: "Lays a site, if it fits and can be paid for. The nearest selected worker builds it."}
    args: {what: unit_type, x: number, y: number, shift: number}
    do:
      - find:
          in: player.selection
          from: [x, y]
          circle: building_distance
          where: index_of(target.blueprints, what) >= 0
          nearest: true
        as: builder
      - if: exists(builder) and player.funds >= what.price and size(player.buildings) < buildings_a_side
        do:
          - {count: {circle: what.clearance, from: [x, y], teams: enemies}, as: trespassers}
          - {call: lay_site, with: [builder, what, x, y, shift], if: "trespassers == 0 and free(x, y, what.clearance)"}

  rally:
    display: {description: Says where a building's new units go. Workers gather from the mine that is nearest to it.}
    args: {factory: unit, x: number, y: number}
    if: factory.player == player
    do: [{set: factory.rally_x, to: x}, {set: factory.rally_y, to: y}]

procedures:
  lay_site:
    args: [builder, what, x, y, shift]
    do:
      - {change: funds, add: -what.price, unit: player}
      - spawn: what
        as: site
        player: player
        team: builder.team
        position: [x, y]
        angle: if(builder.team == 0, 0, 180)
        attributes: {progress: 0, health: "stats[what].health * site_health"}
      - {call: order_unit, with: [builder, constructing, x, y, site, infinite, shift]}
