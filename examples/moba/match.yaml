# Joining, picking a hero, income and overtime. Even seats are team 0, in the west. buildings.yaml ends the match.
ironstep: 2

constants:
  starting_gold: 300
  income: 4                # gold a second
  picking_time: 10s
  overtime: 180s           # from here on, buildings crumble
  crumbling_time: 40s      # in which one goes from whole to rubble

attributes:
  score: {display: {role: score, name: Kills}}

vars:
  roster: list of unit_type    # of the world, in the order that the seats take them
  avatar: nobody               # of a player

world:
  on_spawn:
    - {append: self.roster, with: [warden, shade, witch, chronist]}
    - {repeat: "floor(random(0, size(self.roster)))", do: [{pop: self.roster, as: first}, {append: self.roster, with: first}]}

teams:
  attributes: {score: 0}

players:
  attributes: {gold: starting_gold}
  effects: earning
  on_join: {call: enter, with: "world.roster[(player + floor(player / 4)) % size(world.roster)]"}
  on_leave: {destroy: player.avatar}

effects:
  earning:
    display: {name: Income, color: "#f4c542"}
    duration: infinite
    period: 1s
    execute_on_apply: false
    modifiers: {attribute: gold, add: income}

  crumbling:
    display: {name: Crumbling, description: "In overtime each team's foremost building wears away, so every match ends.", color: "#b08968"}
    duration: infinite
    period: 1t
    ongoing: targetable
    modifiers: {attribute: health, add: -self.max_health / crumbling_time}

script: {at: overtime, each: {require: building}, do: {apply: crumbling, source: target}}

procedures:
  enter:
    args: [choice]
    do:
      - {let: {side: player % 2, rank: floor(player / 2) % 5}}
      - {spawn: choice, as: made, player: player, team: side, position: ["if(side == 0, west_end.x, east_end.x)", west_end.y + rank - 2]}
      - {set: player.avatar, to: made}

commands:
  pick:
    display: {name: Pick a hero, description: Changes the player's hero during the first ten seconds.}
    args: {choice: unit_type}
    if: tick < picking_time and self == player.avatar and index_of(world.roster, choice) >= 0
    do: [{destroy: self}, {call: enter, with: choice}]
