# The rules of plugin.recording. Three gardeners may want more seeds than the table holds.
ironstep: 1
name: garden
extensions: [garden]
input: {buttons: [sow]}
attributes: {toil: {}, grain: {}, vigour: {default: 10}}
effects:
  fed: {duration: 1s, modifiers: [{attribute: vigour, add: param.worth}]}
abilities:
  sow: {button: sow, cooldown: 5t, if: planted(self) < 4, on_start: {call: plant, with: [self.vigour]}}
procedures:
  store: {args: [amount], do: {change: grain, add: amount}}
units:
  gardener: {attributes: {toil: default, grain: default, vigour: default}, abilities: sow}
players:
  on_join: {spawn: gardener, player: player}
