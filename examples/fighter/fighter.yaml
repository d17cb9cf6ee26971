# A fighting game for two, seen from the side: x runs along the stage, and z is up. A tick is a frame.
# To tune a move, change its row of frames.csv, and run `ironstep test scenarios`.
ironstep: 2
name: Fighter
tick_rate: 60

include:
  - body.yaml          # walking, crouching, jumping and turning round
  - moves.yaml         # the attacks, their inputs and their cancels
  - hits.yaml          # what an attack does when it meets someone: blocks, hitstop, knockdowns and throws
  - characters.yaml    # Ember and Boulder, and how bots play them
  - rounds.yaml        # joining, the clock and the winner

input:
  buttons: [punch, kick, throw]
  axes: [move_x, move_y]

constants:
  stage_length: 12
  body_radius: 0.35

# The stage is as deep as a body, so nobody can step round the other.
space:
  bounds: {length: stage_length, width: 2 * body_radius}
