# All that the command needs to find the game. A program needs no file: see iron_rules_load_extension.
ironstep: 2
name: own_game
extensions: [own_game]
