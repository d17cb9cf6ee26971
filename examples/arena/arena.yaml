# Two teams of heroes fight in a walled pit, with minions at their heels and an ogre between them.
# `make play` plays it, `make demo` records bots playing it, and docs/guides/examples.md describes it.
ironstep: 2
name: Arena
tick_rate: 60

include:
  - gauges.yaml            # health, stamina, break, stagger and the rest; any game can include it
  - combat.yaml            # what a hit does; poison and chill; which abilities exclude which
  - heroes/common.yaml     # what every hero can do; levels, death and return
  - heroes/swordsman.yaml
  - heroes/archer.yaml
  - heroes/mage.yaml
  - minions.yaml
  - ogre.yaml
  - blood_moon.yaml        # the feature that comes on in the middle of the match
  - match.yaml             # joining, the clock, the score and the winner

input:
  buttons: [attack, skill, dash, special, ultimate, potion, swap, surge]
  axes: [move_x, move_y, aim_x, aim_y]

# Team 0 starts in the west and team 1 in the east. A hero is 1 wide and walks about 5 a second.
space:
  bounds: {length: 26, width: 16}
  fog: {cell_size: 0.5}
  obstacles:
    - {display: {name: Pillar}, circle: 0.9, at: [-5, 3.5]}
    - {display: {name: Pillar}, circle: 0.9, at: [5, -3.5]}
    - {display: {name: Fallen column}, box: {length: 3, width: 0.8}, at: [4.5, 4], angle: 25}
    - {display: {name: Fallen column}, box: {length: 3, width: 0.8}, at: [-4.5, -4], angle: 25}
    - display: {name: Pool, description: Arrows and spells fly over it.}
      polygon: &pool [[-2, 8], [-1.7, 6.8], [-0.6, 6.1], [0.4, 6.5], [1.3, 6.3], [2, 8]]
      blocks: walk
    - {display: {name: Pool}, polygon: *pool, angle: 180, blocks: walk}
