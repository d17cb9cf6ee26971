# Two seats that trade, and two units that hold one of everything. Life is declared after mana, and by no English name.
ironstep: 2
name: Market
tick_rate: 10
attributes:
  most: {default: 4}
  法力: {default: 0, min: 0, max: most}
  体力: {default: 4, min: 0, max: most, display: {role: life}}
  points: {}
  分数: {display: {role: score}}
vars: {combo: 0, rival: nobody, favourite: item, queue: list of unit_type, route: list, threat: table}
items: {sword: {type: weapon, display: {name: Long sword}}, herb: {}}
players: {attributes: {points: 1, 分数: 7}, on_join: {give: herb, count: 2}}
units:
  hero:
    attributes: {most: 4, 法力: 0, 体力: 4}
    slots: {hand: {type: weapon, item: sword}, belt: {}}
  wolf: {attributes: {most: 4, 体力: 4}}
commands:
  offer: {args: {what: item, price: number, to: unit}, do: {take: what}}
script:
  - {at: 0, spawn: hero, as: a, player: 0}
  - {at: 0, spawn: wolf, as: b}
  - at: 2t
    do:
      - {set: a.combo, to: 1.5}
      - {set: a.rival, to: b}
      - {set: a.favourite, to: herb}
      - {append: a.queue, with: [wolf, hero]}
      - {append: a.route, with: [0, 2.5]}
      - {set: "a.threat[b]", to: 30}
      - {set: b.combo, to: 9}
  - {at: 4t, do: [{pop: a.queue}, {change: 体力, add: -1, unit: a}]}
  - {at: 8t, destroy: b}
