# What happens when an attack meets a fighter, who is `self` throughout. The Kind column names one of the first four effects.
tags: [stun, cue.hit, cue.block, cue.throw_broken]

constants:
  pushback_time: 8t
  launch_drift: 2.5
  time_on_floor: 30t

formulas:
  damage: frames[source.type, cause.ability].damage
  chip: frames[source.type, cause.ability].chip
  hitstop: frames[source.type, cause.ability].hitstop
  pushback: frames[source.type, cause.ability].pushback
  launch_speed: frames[source.type, cause.ability].launch
  # The sheet says how much sooner the attacker can act than its victim, so the stun follows from that.
  hitstun_frames: active_frames + recovery_frames + frames[source.type, cause.ability].on_hit
  blockstun_frames: active_frames + recovery_frames + frames[source.type, cause.ability].on_block

  blocking: holds_back and (idle or has(self, state.busy.guarding))
  throwable: grounded and not (has(self, state.striking) or has(self, state.busy.guarding) or has(self, state.busy.hurt))
  by_hand: not caused_by(move.projectile)
  cornered: not free(self.position.x - toward_rival * pushback, 0, body_radius)

attributes:
  max_health: {default: 1000, display: {name: Full health}}
  health:
    display: {role: life, name: Health}
    default: infinite
    min: 0
    max: max_health
    on_min: {remove: round_clock, unit: world}

effects:
  high:
    display: {name: High, description: Blocked standing or crouching.}
    on_execute: {call: meet, with: blocking}
  low:
    display: {name: Low, description: Blocked only crouching.}
    on_execute: {call: meet, with: blocking and crouching}
  overhead:
    display: {name: Overhead, description: Blocked only standing.}
    on_execute: {call: meet, with: blocking and not crouching}
  grab:
    display: {name: Grab, description: "Cannot be blocked, but loses to a jump or to a blow of the same frame."}
    require: throwable
    on_execute: [{cancel: {tag: move}}, {cancel: {tag: move}, unit: source}, {apply: held}]

  blockstun:
    display: {name: Blockstun, color: "#4cc9f0"}
    tags: stun
    removes: stun
    duration: blockstun_frames
    grants: {tags: state.busy.guarding}
  hitstun:
    display: {name: Hitstun, color: "#ef476f"}
    tags: stun
    removes: stun
    duration: hitstun_frames
    grants: {tags: state.busy.hurt}

  # Landing removes it.
  falling:
    display: {name: Falling, color: "#b5179e"}
    removes: stun
    duration: infinite
    grants: {tags: [state.busy.hurt, state.invincible]}
    on_apply:
      impulse: [-toward_rival * launch_drift - self.velocity.x, 0, "max(launch_speed, 4) - self.velocity.z"]
    on_remove: {apply: floored}
  floored:
    display: {name: On the floor, color: "#7209b7"}
    duration: time_on_floor
    grants: {tags: [state.busy.hurt, state.invincible]}

  # A throw's Hitstop is the time that its victim has to break it.
  held:
    display: {name: Held, color: "#f77f00"}
    duration: hitstop
    grants: {tags: [state.busy.hurt, state.invincible], abilities: break_throw}
    on_apply: {apply: holding, unit: source, tied: true}
    on_expire: [{apply: falling}, {change: health, add: -damage}]
  holding:
    display: {name: Holding, color: "#fcbf49"}
    duration: infinite
    grants: {tags: [state.busy.hurt, state.invincible]}
  parted:
    display: {name: Parted, description: Both stagger back from a broken throw., color: "#eae2b7"}
    duration: 15t
    grants: {tags: state.busy.guarding}
    on_apply: {push: 0.6, duration: pushback_time, away_from: self.rival}

abilities:
  break_throw:
    display: {name: Break the throw}
    button: throw
    on_start:
      - {cue: cue.throw_broken}
      - {apply: parted}
      - {apply: parted, unit: self.rival}
      - {remove: held}

procedures:
  meet:
    args: [blocked]
    do:
      - {freeze: hitstop}
      - {freeze: hitstop, unit: source, if: by_hand}
      - {if: blocked, do: {call: take_on_guard}, else: {call: take_hit}}
      # A wall behind the victim hands the pushback to the attacker.
      - if: cornered and by_hand
        do: {push: pushback, duration: pushback_time, unit: source, away_from: self}
      - {push: pushback, duration: pushback_time, away_from: source}

  take_on_guard:
    do:
      - {cue: cue.block}
      - {apply: blockstun}
      - {change: health, add: -chip, if: chip > 0}

  take_hit:
    do:
      - {cue: cue.hit}
      - {cancel: {tag: move}}
      - {change: health, add: -damage}
      - {if: launch_speed > 0 or not grounded or self.health == 0, do: {apply: falling}, else: {apply: hitstun}}
