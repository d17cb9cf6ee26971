# Boulder is Ember with more health, less speed, and a charge in place of the fireball. Each has its rows in frames.csv.
units:
  ember:
    extends: body
    display: {name: Ember, description: "Quick, and throws fire.", color: "#ff9f1c"}
    attributes: {max_health: 1000, health: default}
    effects: waiting
    # Of two motions that fit what was entered, the one listed first wins.
    abilities: [uppercut, fireball, hammer, jab, roundhouse, low_kick, trip, jump_kick, shoulder_throw]
    bot:
      think: 10t
      axes:
        move_x: full_tilt * toward_rival * if(wants_to_block, -1, gap > 1 or one_in_three)
        move_y: full_tilt * if(wants_to_jump, 1, -one_in_three)
      buttons:
        punch: one_in_three and gap < frames[self.type, low_kick].reach and not wants_to_block
        kick: one_in_three and gap < frames[self.type, roundhouse].reach and not wants_to_block
        throw: one_in_three and gap < frames[self.type, shoulder_throw].reach
      sequences:
        dragon_punch: one_in_three and self.rival.position.z > 1 and gap < 1.5 and idle
        quarter_circle: (one_in_ten and gap > 2) or (has(self, state.striking) and has(self.rival, state.busy.hurt))

  boulder:
    extends: ember
    display: {name: Boulder, description: "Slow, and hits hard.", color: "#8d99ae"}
    attributes: {max_health: 1100, walk_speed: 2.4}
    without: {abilities: fireball}
    abilities: charge

# A bot throws its dice anew each time that it thinks.
formulas:
  one_in_three: random(0, 3) < 1
  one_in_ten: random(0, 10) < 1
  gap: distance(self, self.rival) - body_radius
  wants_to_block: has(self.rival, state.busy.acting) and not one_in_three
  wants_to_jump: one_in_ten and gap > 1
