# How a fighter stands and gets about. The stick walks sideways, crouches down and jumps up.
tags:
  - state.busy.acting      # in a move of its own
  - state.busy.guarding    # reeling from a blow that it blocked
  - state.busy.hurt        # reeling from one that it did not
  - state.crouched         # kept low by a move, wherever the stick is

constants:
  full_tilt: 127
  dead_zone: full_tilt / 3
  standing_height: 1.7
  crouching_height: 1.1
  jump_squat: 3t
  jump_speed: 13
  jump_drift: 4
  gravity: 39

vars: {rival: nobody}

formulas:
  # 1 or -1: the way along x that it faces, and the way to its rival.
  forward: cos(self.facing)
  toward_rival: if(self.rival.position.x > self.position.x, 1, -1)
  rival_is_behind: (self.rival.position.x - self.position.x) * forward < 0
  holds_up: axis(self, move_y) > dead_zone
  holds_down: axis(self, move_y) < -dead_zone
  holds_forward: axis(self, move_x) * toward_rival > dead_zone
  holds_back: axis(self, move_x) * toward_rival < -dead_zone
  grounded: self.position.z == 0 and self.velocity.z == 0
  idle: grounded and not has(self, state.busy)
  crouching: has(self, state.crouched) or (grounded and holds_down and not has(self, state.busy.acting))

attributes:
  walk_speed: {display: {name: Walking speed}}

units:
  body:
    radius: body_radius
    height: if(crouching, crouching_height, standing_height)
    solid: true
    attributes: {walk_speed: 3}
    effects: [turning, jumping]
    abilities: jump
    move:
      axes: move_x
      speed: if(idle and not crouching, self.walk_speed * if(holds_back, 0.75, 1), 0)
      turns: false
      gravity: gravity
    on_land: [{cancel: {tag: move.air}}, {remove: falling}]

effects:
  turning:
    display: {name: Turning, description: A fighter turns to its rival as soon as it is free to.}
    duration: infinite
    ongoing: [idle, rival_is_behind]
    period: 1t
    on_resume: execute_and_reset
    on_execute: {face: {toward: self.rival}}
  jumping:
    display: {name: Jumping}
    duration: infinite
    ongoing: {all: [idle, holds_up], none: input.blocked}
    period: 1t
    on_resume: execute_and_reset
    on_execute: {activate: jump}

abilities:
  jump:
    display: {name: Jump, color: "#ced4da"}
    tags: move
    group: blocking
    owns: state.busy.acting
    timeline:
      at: jump_squat
      unit: self
      impulse: [(holds_forward - holds_back) * toward_rival * jump_drift, 0, jump_speed]
