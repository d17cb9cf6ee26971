# A knight strikes a rat every 10 ticks. Its death calls a wolf, and an ogre comes in tick 35: if the rat falls before
# that, the wolf is unit 3 and the ogre 4, and otherwise the other way round. The match ends 30 ticks after the death.
ironstep: 2
name: den
constants:
  bite: 10
attributes:
  health:
    default: 50
    min: 0
    on_min: [{spawn: wolf}, {apply: mourning}]
effects:
  wound:
    display: {name: A Wound That Goes Deeper Than Any Other In The Whole Of The Kingdom}
    modifiers: {attribute: health, add: -bite}
  mourning: {duration: 30t, on_expire: {end_match: victory, winner: 0}}
  hunting: {duration: infinite, period: 10t, execute_on_apply: false, on_execute: {activate: strike}}
abilities:
  strike:
    display: {name: The Exceedingly Long Sword Of The Seven Mountains}
    on_start: {apply: wound, unit: self.prey}
vars: {prey: nobody}
units:
  knight: {abilities: strike, effects: hunting}
  rat: {attributes: {health: default}}
  wolf: {attributes: {health: 30}}
  ogre: {attributes: {health: 90}}
script:
  - {at: 0, spawn: knight, as: hero, player: 0}
  - {at: 0, spawn: rat, as: vermin}
  - {at: 0, set: hero.prey, to: vermin}
  - {at: 35t, spawn: ogre}
