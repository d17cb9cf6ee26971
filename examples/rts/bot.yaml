# The bot sends the commands that a person would, once a second. It has no memory, and knows only its own side and the map.
ironstep: 2

constants:
  bot_workers: 10
  bot_barracks: 3
  bot_least_army: 8       # it attacks with an army between these two sizes
  bot_most_army: 24

formulas:
  # `target` is its unfinished building, if it has one.
  bot_wants_barracks: size(player.buildings) <= bot_barracks and size(player.workers) >= 3 + 2 * size(player.buildings)
  bot_builds: bot_wants_barracks and not exists(target) and player.funds >= barracks.price
  bot_helps_build: exists(target) and tick % 20s < 1s
  bot_commands_workers: bot_builds or bot_helps_build
  bot_trains: not bot_wants_barracks and player.funds >= archer.price
  bot_soldiers: size(player.population) - size(player.workers)
  bot_commands_army: bot_soldiers > 0 and not bot_builds and not exists(target)
  bot_patrols: bot_commands_army and bot_soldiers < bot_least_army and random(0, 1) < 5%
  bot_attacks: bot_commands_army and bot_soldiers >= random(bot_least_army, bot_most_army) and random(0, 1) < 25%

  # Lines across the map, from the bot's own edge to the enemy's hall.
  own_edge: centre.x - forward * centre.x
  behind_the_army: centre.x - forward * (centre.x - hall_site.x - 4)
  before_the_pass: centre.x - forward * 12
  enemy_hall_x: centre.x + forward * (centre.x - hall_site.x)
  enemy_edge: centre.x + forward * centre.x

units:
  # Every building extends this, and a side's oldest one does the thinking.
  headquarters:
    bot:
      think: 1s
      target: {in: player.buildings, where: target.progress < 1}
      commands:
        - {if: bot_trains and size(player.workers) < bot_workers, command: train, with: [worker, nobody]}
        - {if: bot_trains, command: train, with: ["if(random(0, 1) < 60%, spearman, archer)", nobody]}

        - {if: bot_commands_workers, command: select_box, with: [own_edge, 0, behind_the_army, 2 * centre.y]}
        - if: bot_builds
          command: build
          with: [barracks, "behind_the_army + forward * random(-2, 4)", "centre.y + forward * random(-6, 10)", false]
        - {if: bot_helps_build, command: help_build, with: [target, false]}
        - {if: bot_commands_workers, command: gather, with: [self.position.x, self.position.y, true]}

        - {if: bot_commands_army, command: select_box, with: [behind_the_army, 0, enemy_edge, 2 * centre.y]}
        - {if: bot_patrols, command: patrol, with: [before_the_pass, centre.y, false]}
        - {if: bot_attacks, command: attack_move, with: [enemy_hall_x, centre.y, false]}
