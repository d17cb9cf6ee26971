# Each team's end of the lane. A fountain faces the enemy, and builds the rest in a row ahead of itself.
ironstep: 2

constants:
  fountain_radius: 4
  tower_reach: 6
  tower_gold: 120          # for each hero of the team that fells one

vars:
  fountain: nobody         # of a team
  base: nobody             # of a team
  towers_lost: 0           # of a team
  quarry: nobody           # of a tower: whom it is shooting
  watcher: nobody          # of anything: the tower that last took aim at it

formulas:
  enemy_team: team(1 - self.team)
  enemy_base: enemy_team.base

script:
  - {at: 0, spawn: fountain, team: 0, position: west_end, toward: east_end}
  - {at: 0, spawn: fountain, team: 1, position: east_end, toward: west_end}

units:
  fountain:
    extends: shop_keeper
    display: {name: Fountain, description: "Heals its team's heroes, and keeps their shop."}
    params: {shop_reach: fountain_radius, shop_refund: 60%}
    radius: 0.8
    sight: 8
    on_spawn:
      - {append: self.shop_stock, with: [potion, boots, sword, greatsword, tome, mail]}
      - {area: fountain_waters}
      - {spawn: tower, as: outer, team: self.team, position: {ahead: 21}}
      - {spawn: tower, as: inner, team: self.team, position: {ahead: 13}}
      - {spawn: base, as: heart, team: self.team, position: {ahead: 6}}
      - {apply: shielded, unit: inner, source: outer}
      - {apply: shielded, unit: heart, source: inner}
      - {set: self.team.fountain, to: self}
      - {set: self.team.base, to: heart}

  tower:
    extends: fighter
    display: {name: Tower, description: "Shoots minions first, and sees through stealth within its reach."}
    tags: building
    params: {lesson: 100}
    radius: 1
    obstacle: {circle: 1, blocks: walk}
    attributes: {max_health: 800, armour: 20, attack_damage: 70, reach: tower_reach}
    effects: keeping_watch
    sight: 9
    detects: tower_reach
    on_destroy:
      - {set: self.team.towers_lost, add: 1}
      - {each: {teams: enemies, require: hero}, do: {change: gold, add: tower_gold, unit: target.player}}

  base:
    extends: fighter
    without: abilities
    display: {name: Base, description: Sends the waves. The team that loses it loses the match.}
    tags: building
    radius: 1.5
    obstacle: {circle: 1.5, blocks: walk}
    attributes: {max_health: 1000, armour: 20}
    effects: mustering
    on_destroy: {end_match: victory, winner: 1 - self.team}

areas:
  fountain_waters:
    display: {name: Fountain, color: "#7dd3fc"}
    circle: fountain_radius
    teams: allies
    require: [hero, targetable]
    aura: refreshed

effects:
  refreshed:
    display: {name: Refreshed, description: Regains health and mana quickly., color: "#7dd3fc"}
    duration: infinite
    period: 0.5s
    modifiers:
      - {attribute: health, add: self.max_health * 10%}
      - {attribute: mana, add: self.max_mana * 10%}

  shielded:
    display: {name: Shielded, description: Cannot be hurt while the tower before it stands., color: "#c4b5fd"}
    duration: infinite
    grants: {tags: state.shielded}
    remove_when: not exists(source)

  # A tower keeps its quarry while it can, and then takes the nearest enemy, a hero last of all.
  keeping_watch:
    extends: standing_order
    display: {name: Keeping watch}
    on_execute:
      - find:
          circle: self.reach
          where: is_fair_game and distance(self, target) <= self.reach
          lowest: if(target == self.quarry, 0, distance(self, target) + has(target, hero) * self.reach)
        as: foe
      - {set: self.quarry, to: foe}
      - {set: foe.watcher, to: self}
      - {call: engage, with: foe, if: exists(foe)}
