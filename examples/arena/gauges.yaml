# The gauges of an action RPG. This file stands alone: include it, list the sets that a unit has under
# `attribute_sets`, and write to the mailboxes.
#
#   Set        Mailbox           Refused while      Reaction (a tag, and an event)
#   health     damage, healing   immune.damage      state.dead                  reaction.damaged, reaction.killed
#   stamina    stamina_damage                       state.exhausted             reaction.exhausted
#   break      break_damage      immune.break       state.broken                reaction.break
#   stagger    stagger_damage    immune.stagger     state.helpless.staggered    reaction.stagger
#   poise      poise_damage      immune.poise       state.helpless.flinching    reaction.flinch
#   knockout   knockout_damage   immune.knockout    state.helpless.knocked_out  reaction.knockout
#   dismember  dismember_damage  immune.dismember   state.dismembered           reaction.dismember
#   hatred     hatred_gain       immune.hatred      state.enraged               reaction.enraged
#
# Health and stamina start full. The others start empty and fill up, and a unit tunes each with:
#   max_X     where the reaction comes
#   X_regen   how much drains a second, once it has been left alone for `gauge_delay`
#   X_reset   how long the reaction lasts, during which the gauge stands still and refuses more
#   X_trim    the share of its maximum that it then starts again from

tags:
  - immune.damage
  - immune.break
  - immune.stagger
  - immune.poise
  - immune.knockout
  - immune.dismember
  - immune.hatred
  - state.dead
  - state.exhausted
  - state.broken
  - state.helpless.staggered
  - state.helpless.flinching
  - state.helpless.knocked_out
  - state.dismembered
  - state.enraged
  - reaction.damaged
  - reaction.killed
  - reaction.exhausted
  - reaction.break
  - reaction.stagger
  - reaction.flinch
  - reaction.knockout
  - reaction.dismember
  - reaction.enraged

# How heavy a blow is, against `poise_level`. Give it with `cause: {params: {impact: 2}}`.
cause_params: [impact]

# The hatred that each unit has earned, for choosing a target: {find: {in: self.grudges, highest: value}, as: foe}.
vars: {grudges: table}

attributes:
  gauge_delay: {default: 2s}

  max_health: {default: 100, min: 1}
  health:
    display: {role: life, name: Health, color: "#5fd068"}
    default: self.max_health
    min: 0
    max: max_health
    on_max_change: keep_ratio
    on_min:
      - {add_tag: state.dead}
      - {event: reaction.killed, target: cause.instigator}
  damage:
    meta: immediate
    on_resolve:
      if: "not has(self, immune.damage) and not has(self, state.dead)"
      do:
        - {event: reaction.damaged, value: "min(value, self.health)", target: cause.instigator}
        - {change: health, add: -value}
  healing:
    meta: immediate
    on_resolve: {change: health, add: value, if: "not has(self, state.dead)"}

  max_stamina: {default: 100}
  stamina_regen: {default: 20}
  stamina:
    display: {name: Stamina, color: "#e8c547"}
    default: self.max_stamina
    min: 0
    max: max_stamina
    regen: {add: self.stamina_regen / 2, every: 0.5s, delay: 1s}
    on_min: {apply: exhausted}
  stamina_damage:
    meta: immediate
    on_resolve: {change: stamina, add: -value}

  max_break: {default: 100}
  break_regen: {default: 5}
  break_reset: {default: 6s}
  break_trim: {default: 0}
  break:
    display: {name: Break, description: "When it fills, the armour gives way.", color: "#9fb4c7"}
    min: 0
    max: max_break
    regen: {add: "if(has(self, state.broken), 0, -self.break_regen)", every: 1s, delay: self.gauge_delay}
    on_max: {apply: broken}
  break_damage:
    meta: immediate
    on_resolve: {change: break, add: value, if: "not has(self, immune.break)"}

  # Stagger reacts at a threshold, which may lie below its maximum. Blows that land in one tick count as one.
  max_stagger: {default: 100}
  stagger_threshold: {default: 80}
  stagger_regen: {default: 10}
  stagger_reset: {default: 1s}
  stagger_trim: {default: 0}
  stagger:
    display: {name: Stagger, description: "Past its threshold, the unit reels.", color: "#f29e4c"}
    min: 0
    max: max_stagger
    regen:
      add: "if(has(self, state.helpless.staggered), 0, -self.stagger_regen)"
      every: 1s
      delay: self.gauge_delay
  stagger_damage:
    meta: end_of_tick
    on_resolve:
      if: "not has(self, immune.stagger)"
      do:
        - {change: stagger, add: value}
        - {apply: staggered, if: self.stagger >= self.stagger_threshold}

  # The blow that fills poise makes the unit flinch, for `poise_reset` times the levels by which its impact is higher.
  max_poise: {default: 30}
  poise_level: {default: 0}
  poise_regen: {default: 10}
  poise_reset: {default: 0.2s}
  poise_trim: {default: 0}
  poise:
    display: {name: Poise, description: "When it is full, a heavy blow interrupts.", color: "#c9ada7"}
    min: 0
    max: max_poise
    regen:
      add: "if(has(self, state.helpless.flinching), 0, -self.poise_regen)"
      every: 1s
      delay: self.gauge_delay
  poise_damage:
    meta: immediate
    on_resolve:
      if: "not has(self, immune.poise)"
      do:
        - {change: poise, add: value}
        - apply: flinching
          level: cause.impact - self.poise_level
          if: self.poise == self.max_poise and cause.impact > self.poise_level

  max_knockout: {default: 100}
  knockout_regen: {default: 5}
  knockout_reset: {default: 3s}
  knockout_trim: {default: 0}
  knockout:
    display: {name: Knock-out, description: "When it fills, the unit falls.", color: "#b388eb"}
    min: 0
    max: max_knockout
    regen:
      add: "if(has(self, state.helpless.knocked_out), 0, -self.knockout_regen)"
      every: 1s
      delay: self.gauge_delay
    on_max: {apply: knocked_out}
  knockout_damage:
    meta: immediate
    on_resolve: {change: knockout, add: value, if: "not has(self, immune.knockout)"}

  max_dismember: {default: 100}
  dismember_regen: {default: 2}
  dismember_reset: {default: 20s}
  dismember_trim: {default: 0}
  dismember:
    display: {name: Dismember, description: "When it fills, a limb is lost.", color: "#d1495b"}
    min: 0
    max: max_dismember
    regen: {add: "if(has(self, state.dismembered), 0, -self.dismember_regen)", every: 1s, delay: self.gauge_delay}
    on_max: {apply: dismembered}
  dismember_damage:
    meta: immediate
    on_resolve: {change: dismember, add: value, if: "not has(self, immune.dismember)"}

  max_hatred: {default: 100}
  hatred_regen: {default: 5}
  hatred_reset: {default: 8s}
  hatred_trim: {default: 0}
  hatred:
    display: {name: Hatred, description: "When it fills, the unit is enraged.", color: "#ff5a36"}
    min: 0
    max: max_hatred
    regen: {add: "if(has(self, state.enraged), 0, -self.hatred_regen)", every: 1s, delay: self.gauge_delay}
    on_max: {apply: enraged}
    on_min: {clear: self.grudges}
  hatred_gain:
    meta: immediate
    on_resolve:
      - {set: "self.grudges[source]", add: value}
      - {change: hatred, add: value, if: "not has(self, immune.hatred)"}

attribute_sets:
  health: {max_health: default, health: default, damage: default, healing: default}
  stamina: {max_stamina: default, stamina_regen: default, stamina: default, stamina_damage: default}
  break:
    {gauge_delay: default, max_break: default, break_regen: default, break_reset: default, break_trim: default,
     break: default, break_damage: default}
  stagger:
    {gauge_delay: default, max_stagger: default, stagger_threshold: default, stagger_regen: default,
     stagger_reset: default, stagger_trim: default, stagger: default, stagger_damage: default}
  poise:
    {gauge_delay: default, max_poise: default, poise_level: default, poise_regen: default, poise_reset: default,
     poise_trim: default, poise: default, poise_damage: default}
  knockout:
    {gauge_delay: default, max_knockout: default, knockout_regen: default, knockout_reset: default,
     knockout_trim: default, knockout: default, knockout_damage: default}
  dismember:
    {gauge_delay: default, max_dismember: default, dismember_regen: default, dismember_reset: default,
     dismember_trim: default, dismember: default, dismember_damage: default}
  hatred:
    {gauge_delay: default, max_hatred: default, hatred_regen: default, hatred_reset: default, hatred_trim: default,
     hatred: default, hatred_gain: default}

effects:
  exhausted:
    display: {name: Exhausted, color: "#e8c547"}
    duration: 1.5s
    stacking: {limit: 1}
    grants: {tags: state.exhausted}
    on_apply: {event: reaction.exhausted}
  broken:
    display: {name: Broken, color: "#9fb4c7"}
    duration: self.break_reset
    grants: {tags: [state.broken, immune.break]}
    on_apply: {event: reaction.break}
    on_end: {change: break, override: self.max_break * self.break_trim}
  staggered:
    display: {name: Staggered, color: "#f29e4c"}
    duration: self.stagger_reset
    grants: {tags: [state.helpless.staggered, immune.stagger]}
    on_apply: {event: reaction.stagger}
    on_end: {change: stagger, override: self.max_stagger * self.stagger_trim}
  flinching:
    display: {name: Flinching, color: "#c9ada7"}
    duration: self.poise_reset * level
    grants: {tags: [state.helpless.flinching, immune.poise]}
    on_apply: {event: reaction.flinch, value: level}
    on_end: {change: poise, override: self.max_poise * self.poise_trim}
  knocked_out:
    display: {name: Knocked out, color: "#b388eb"}
    duration: self.knockout_reset
    grants: {tags: [state.helpless.knocked_out, immune.knockout]}
    on_apply: {event: reaction.knockout}
    on_end: {change: knockout, override: self.max_knockout * self.knockout_trim}
  dismembered:
    display: {name: Dismembered, color: "#d1495b"}
    duration: self.dismember_reset
    grants: {tags: [state.dismembered, immune.dismember]}
    on_apply: {event: reaction.dismember}
    on_end: {change: dismember, override: self.max_dismember * self.dismember_trim}
  enraged:
    display: {name: Enraged, color: "#ff5a36"}
    duration: self.hatred_reset
    grants: {tags: [state.enraged, immune.hatred]}
    on_apply: {event: reaction.enraged}
    on_end: {change: hatred, override: self.max_hatred * self.hatred_trim}
