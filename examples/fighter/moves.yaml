# Every attack extends `attack`, and takes its numbers from its row of frames.csv.
#
# The frame of the press is frame 1, and Startup is the first frame that can hit. Active frames follow from there, and
# then Recovery. Reach is from the middle of the body, and Bottom and Top are from the feet.
tags:
  - move.normal
  - move.special
  - move.air
  - move.projectile
  - state.striking      # in the active frames of an attack
  - state.invincible

sheets:
  frames: {file: frames.csv, keys: [character, move]}

# In a move and in all that it sets off, `source` is the attacker and `cause.ability` is the move.
formulas:
  windup: frames[source.type, cause.ability].startup - 1
  active_frames: frames[source.type, cause.ability].active
  recovery_frames: frames[source.type, cause.ability].recovery
  reach: frames[source.type, cause.ability].reach
  bottom: frames[source.type, cause.ability].bottom
  top: frames[source.type, cause.ability].top
  can_cancel: frames[source.type, cause.ability].cancel
  kind_of_hit: frames[source.type, cause.ability].kind

constants:
  input_buffer: 4t
  motion_time: 12t

sequences:
  forward_punch: {steps: forward + punch, within: 1t}
  quarter_circle: {steps: [down, down_forward, forward, punch], within: motion_time}
  dragon_punch: {steps: [forward, down, down_forward, punch], within: motion_time}

sweeps:
  hitbox:
    display: {name: Hitbox, color: "#ef476f"}
    line: {length: reach, width: body_radius}
    z: [bottom, top]
    duration: active_frames
    require: {none: state.invincible}
    on_hit: {apply: kind_of_hit}

projectiles:
  flame:
    display: {name: Flame, color: "#ff9f1c"}
    speed: 7
    radius: 0.25
    vars: {underside: bottom, upper_side: top}    # read once, since it may outlast its thrower
    z: [underside, upper_side]
    range: stage_length
    require: {none: state.invincible}
    on_hit: {apply: kind_of_hit}

abilities:
  attack:
    tags: move
    group: blocking
    buffer: input_buffer
    require: {none: [state.busy.guarding, state.busy.hurt]}
    if: grounded
    owns: state.busy.acting
    duration: windup + active_frames + recovery_frames
    phases:
      active: {owns: state.striking}
      cancel_window: {owns: state.striking, yields_to: move.special}
      recovery: {}
    timeline:
      - {at: windup, do: [{phase: active}, {sweep: hitbox}]}
      - {at: windup + active_frames, phase: recovery}
    on_hit: {phase: cancel_window, if: can_cancel}

  # ---- Normal moves
  standing: {extends: attack, tags: move.normal, if: grounded and not holds_down}
  crouched: {extends: attack, tags: move.normal, if: grounded and holds_down, owns: [state.busy.acting, state.crouched]}

  jab: {extends: standing, button: punch, display: {name: Jab}}
  roundhouse: {extends: standing, button: kick, display: {name: Roundhouse}}
  hammer: {extends: standing, button: forward_punch, display: {name: Hammer}}
  low_kick: {extends: crouched, button: punch, display: {name: Low kick}}
  trip: {extends: crouched, button: kick, display: {name: Trip}}
  jump_kick: {extends: attack, tags: move.air, if: not grounded, button: kick, display: {name: Jump kick}}
  shoulder_throw: {extends: attack, button: throw, display: {name: Throw}}

  # ---- Special moves
  fireball:
    extends: attack
    display: {name: Fireball, color: "#ff9f1c"}
    tags: [move.special, move.projectile]
    button: quarter_circle
    timeline: {at: windup, launch: flame, position: {ahead: reach}, angle: self.facing}

  charge:
    extends: attack
    display: {name: Charge, description: A rush with the shoulder., color: "#8d99ae"}
    tags: move.special
    button: quarter_circle
    on_start: {dash: 2.5, duration: windup + active_frames}
    on_cancel: {halt: true}

  uppercut:
    extends: attack
    display: {name: Uppercut, description: Nothing can hit it until it has struck., color: "#ffd166"}
    tags: move.special
    button: dragon_punch
    phases:
      rising: {owns: state.invincible}
    on_start: {phase: rising}
    timeline:
      - {at: windup, do: [{sweep: hitbox}, {unit: self, impulse: [forward, 0, 10]}]}
      - {at: windup + active_frames, phase: recovery}
