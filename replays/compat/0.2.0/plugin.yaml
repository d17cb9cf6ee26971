# The rules of plugin.recording. Anglers cast into a pond that one extension owns, and another keeps the tally.
ironstep: 2
name: fishing
extensions: [pond, tally]
input: {buttons: [cast]}
constants: {bait: 25%}
attributes: {catch: {}}
vars: {casts: list}
abilities:
  cast:
    button: cast
    cooldown: 10t
    if: fish_left() > 0
    on_start: [{call: hook, with: [bait]}, {append: self.casts, with: fish_left(), if: size(self.casts) < 4}]
units:
  angler: {attributes: {catch: default}, abilities: cast}
players:
  on_join: {spawn: angler, player: player}
