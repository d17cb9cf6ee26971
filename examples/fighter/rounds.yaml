# Seats 0 and 1 fight, and any others watch. A round goes through three effects on the world: intro, round_clock and outro.
tags: [round.intro, round.live]

constants:
  rounds_to_win: 2
  round_time: 60s
  starting_gap: 3

vars: {character: unit_type, fighter: nobody}

formulas:
  left: player(0).fighter
  right: player(1).fighter
  lead: left.health / left.max_health - right.health / right.max_health

attributes:
  round: {display: {name: Round}}
  seats_taken: {display: {name: Fighters present}}
  score:
    display: {role: score, name: Rounds won}
    max: rounds_to_win
    on_max: {end_match: victory, winner: player}

world:
  attributes: {round: 1, seats_taken: 0}

players:
  attributes: {score: 0}
  on_join:
    if: player < 2
    do:
      - {set: self.character, to: "if(player == 0, ember, boulder)"}
      - {change: seats_taken, add: 1, unit: world}
      - {apply: intro, unit: world, if: world.seats_taken == 2}
  on_leave: {end_match: forfeit, winner: 1 - player, if: player < 2}

commands:
  pick:
    display: {description: Chooses a character before the first round.}
    args: {who: unit_type}
    if: player < 2 and world.round == 1 and has(world, round.intro) and (who == ember or who == boulder)
    do: [{set: player.character, to: who}, {call: take_places}]

effects:
  intro:
    display: {name: Get ready}
    duration: 1s
    grants: {tags: round.intro}
    on_apply: {call: take_places}
    on_end: {apply: round_clock}

  # A knockout removes it.
  round_clock:
    display: {name: Fight}
    duration: round_time
    grants: {tags: round.live}
    on_end: {apply: outro}

  # The round goes to whoever has more of their health left. After a draw, nobody scores.
  outro:
    display: {name: Round over}
    duration: 2s
    on_expire:
      - {change: score, add: 1, unit: player(0), if: lead > 0}
      - {change: score, add: 1, unit: player(1), if: lead < 0}
      - if: max(player(0).score, player(1).score) < rounds_to_win
        do: [{change: round, add: 1}, {apply: intro}]

  waiting:
    display: {name: Waiting, description: "Outside a round, nobody moves or is hurt."}
    duration: infinite
    ongoing: not has(world, round.live)
    grants: {tags: [input.blocked, state.invincible]}

procedures:
  take_places:
    do:
      - {destroy: left}
      - {destroy: right}
      - {spawn: player(0).character, as: a, player: 0, position: [-starting_gap / 2, 0], angle: 0}
      - {spawn: player(1).character, as: b, player: 1, position: [starting_gap / 2, 0], angle: 180}
      - {set: player(0).fighter, to: a}
      - {set: player(1).fighter, to: b}
      - {set: a.rival, to: b}
      - {set: b.rival, to: a}
