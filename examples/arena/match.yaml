# Even seats are team 0 and odd seats team 1. The first team to reach the goal wins.
attributes:
  seats: {display: {name: Players}}
  goal: {display: {name: Points to win}}
  score:
    display: {role: score, name: Score}
    on_change: {end_match: victory, winner: "if(team(0).score >= world.goal, 0, 1)", if: self.score >= world.goal}

vars: {hero: 0}

world:
  attributes: {seats: 0, goal: 0}

teams:
  attributes: {score: 0, damage_dealt: 0}

players:
  on_join:
    - {change: seats, add: 1, unit: world}
    - {change: goal, override: "max(world.goal, 25, world.seats * (world.seats - 1))", unit: world}
    - {call: enter, with: player % 3}
  on_leave:
    - {change: seats, add: -1, unit: world}
    - {destroy: player.hero}

script:
  - {at: 3s, every: 15s, call: send_wave}
  - {at: 30s, spawn: ogre, position: [0, 0], angle: -90}
  - {at: 60s, enable: blood_moon}
  - at: 1800s
    if: team(0).score == team(1).score
    do: {end_match: draw}
    else: {end_match: time, winner: "if(team(0).score > team(1).score, 0, 1)"}

procedures:
  enter:
    args: [choice]
    do:
      - {spawn: swordsman, if: choice == 0, player: player, team: player % 2, position: [0, 0], as: made}
      - {spawn: archer, if: choice == 1, player: player, team: player % 2, position: [0, 0], as: made}
      - {spawn: mage, if: choice == 2, player: player, team: player % 2, position: [0, 0], as: made}
      - {set: player.hero, to: made}
      - {call: go_home, with: made}
      - {give: potion, count: 2, unit: made}
      - {equip: potion, slot: belt, unit: made}

  # Called by whatever has just died. A summon's kill is its owner's.
  reward:
    args: [points, lesson]
    do:
      - {change: experience, add: lesson, unit: cause.instigator}
      - {change: score, add: points, unit: cause.instigator.team, if: "has(cause.instigator, hero)"}

commands:
  ready:
    display: {description: "The player's game has loaded, so the hero need not wait."}
    do: {remove: arriving}
  pick_hero:
    display: {description: "Before the hero is ready: 0 for the swordsman, 1 for the archer, 2 for the mage."}
    args: {choice: number}
    if: "has(self, state.arriving) and (choice == 0 or choice == 1 or choice == 2)"
    do: [{destroy: self}, {call: enter, with: choice}]
  equip:
    display: {description: Takes up an item from the player's inventory.}
    args: {item: item}
    do: {equip: item}
  set_goal:
    host_only: true
    args: {points: number}
    do: {change: goal, override: points}
  switch_on:
    host_only: true
    args: {feature: feature}
    do: {enable: feature}
  switch_off:
    host_only: true
    args: {feature: feature}
    do: {disable: feature}
