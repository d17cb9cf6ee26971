name: the three cuts deal 16, 16 and 28, for 6, 6 and 9 stamina
ironstep: 2
include: duel.yaml
inputs:
  - {at: 40t, player: 0, buttons: attack}
  - {at: 41t, player: 0, buttons: []}
  - {at: 55t, player: 0, buttons: attack}
  - {at: 56t, player: 0, buttons: []}
  - {at: 75t, player: 0, buttons: attack}
expect:
  - {at: 59t, that: player(1).hero.health == 114}
  - {at: 79t, that: player(1).hero.health == 98}
  - {at: 110t, that: [player(1).hero.health == 70, player(0).hero.stamina == 79, team(0).damage_dealt == 60]}
---
name: the warhammer strikes at its notify, at its own level
ironstep: 2
include: duel.yaml
inputs:
  - {at: 35t, player: 0, buttons: swap}
  - {at: 40t, player: 0, buttons: attack}
expect:
  - {at: 61t, that: [player(1).hero.health == 130, player(0).hero.stamina == 86]}
  - {at: 62t, that: [player(1).hero.health == 90, "active(player(1).hero, reel)"]}
  - {at: 80t, that: player(1).hero.position.x == 1.5}
---
# The swordsman's defence is 12, so a power of 18 takes 15.
name: a shot held for a quarter of a second has half as much power again, and a full draw three times
ironstep: 2
include: duel.yaml
inputs:
  - {at: 40t, player: 1, buttons: attack}
  - {at: 55t, player: 1, buttons: []}
  - {at: 70t, player: 1, buttons: attack}
expect:
  - {at: 129t, that: player(0).hero.health == 155}
  - {at: 140t, that: player(0).hero.health == 125}
---
name: the guard stops an arrow for stamina, and opens a riposte
ironstep: 2
include: duel.yaml
inputs:
  - {at: 35t, player: 0, buttons: special}
  - {at: 40t, player: 1, buttons: attack}
  - {at: 41t, player: 1, buttons: []}
  - {at: 60t, player: 0, buttons: attack}
expect:
  - {at: 59t, that: [player(0).hero.health == 170, player(0).hero.stamina == 88]}
  - {at: 80t, that: [player(1).hero.health == 100, "instances(player(0).hero, opening) == 0"]}
---
# 20 from the blade, then 3 a second.
name: the whirlwind poisons, and a potion heals and cures
ironstep: 2
include: duel.yaml
inputs:
  - {at: 40t, player: 0, buttons: skill}
  - {at: 170t, player: 1, buttons: potion}
expect:
  - {at: 60t, that: player(1).hero.health == 110}
  - {at: 169t, that: player(1).hero.health == 104}
  - {at: 170t, that: [player(1).hero.health == 130, "instances(player(1).hero, poison) == 0", "carries(player(1).hero, potion) == 1"]}
---
name: the mage's firebolt deals 16, and 24 as a fireball once she has ascended
ironstep: 2
include: duel.yaml
inputs:
  - {at: 40t, player: 2, buttons: attack}
  - {at: 41t, player: 2, buttons: ultimate}
  - {at: 80t, player: 2, buttons: attack}
  - {at: 81t, player: 2, buttons: []}
expect:
  - {at: 79t, that: player(1).hero.health == 114}
  - {at: 80t, events: {kind: ability_started, name: fireball}}
  - {at: 120t, that: player(1).hero.health == 90}
