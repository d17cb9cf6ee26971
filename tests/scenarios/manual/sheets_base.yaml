sheets: {stats: {file: sheets.csv, keys: [hero, level]}}
constants: {knight_prize: 5 * 8}
attributes: {health: {max: most_health}}
abilities: {smite: {cooldown: "stats[knight, 2].swing", cancellable: "stats[rogue, 1].flies"}}
units:
  knight:
    radius: stats[knight, 1].size
    abilities: stats[knight, 1].skill
    attributes: {health: "stats[self.type, self.level].max_health"}
  rogue: {}
