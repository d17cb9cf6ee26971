# How a bot plays a hero. It clicks as a person does, and knows only what its team sees and where the camps are.
ironstep: 2

sheets:
  tactics: {file: tactics.csv, keys: [hero, turn]}      # when to use each skill. A bot considers them in turn
  builds: {file: builds.csv, keys: [hero, purchase]}    # what to buy, in order

constants:
  bot_pace: 0.4s
  tactics_turns: 4
  build_length: 4

vars: {purchases: 0}

formulas:
  is_jungler: floor(self.player / 2) == 2               # the third hero of each team
  is_prey: is_fair_game and distance(self, target) < 10 and not has(target, beast)
  is_quarry: is_jungler and has(target, beast)

  at_home: distance(self, self.team.fountain) <= fountain_radius
  is_resting: at_home and health_share < 90%
  is_hurt: health_share < 30%
  is_under_fire: self.watcher.quarry == self and self.watcher.health > self.health
  is_fleeing: is_hurt or is_under_fire
  is_fighting: not (is_fleeing or is_resting or has(self, state.dead))

  turn_now: floor(tick / bot_pace) % tactics_turns
  next_skill: tactics[self.type, turn_now].skill
  skill_is_ready: can_act and cooldown(self, next_skill) == 0 and self.level >= next_skill.level and self.mana >= next_skill.mana
  skill_is_apt: >-
    has(target, hero) and distance(self, target) <= tactics[self.type, turn_now].within
    and health_share <= tactics[self.type, turn_now].health_at_most

  next_item: builds[self.type, self.purchases].item
  can_shop: at_home and self.purchases < build_length and self.player.gold >= next_item.price

units:
  bot_player:
    extends: walker
    bot:
      think: bot_pace
      target: {where: is_prey or is_quarry, lowest: "distance(self, target) - 3 * has(target, hero)"}
      commands:    # a later order replaces an earlier one
        - {command: buy, with: next_item, if: can_shop}
        - {command: attack_move, with: [enemy_base.position.x, enemy_base.position.y], if: is_fighting and not exists(target)}
        - {command: attack_move, with: [target.position.x, target.position.y], if: "is_fighting and exists(target) and not sees(self, target)"}
        - {command: attack, with: target, if: "is_fighting and sees(self, target)"}
        - command: move
          with: [self.team.fountain.position.x, self.team.fountain.position.y]
          if: is_fleeing and not at_home and not has(self, state.dead) and not active(self, recall)
        - {command: cast_on, with: [recall, self], if: "is_hurt and can_act and not at_home and not exists(target) and not active(self, recall)"}
        - {command: cast_on, with: [next_skill, target], if: skill_is_ready and skill_is_apt}
