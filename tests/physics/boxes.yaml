# Abilities in YAML beside the physics of chipmunk.c, in one hashed world.
ironstep: 2
name: boxes
extensions: [chipmunk]
input: {buttons: [gust]}
attributes: {mana: {min: 0}}
abilities:
  gust:
    button: gust
    cost: {mana: 10}
    cooldown: 1s
    on_start: {call: push_boxes, with: [3]}
units:
  mage: {attributes: {mana: 50}, abilities: [gust]}
players:
  on_join: {spawn: mage, player: player}
