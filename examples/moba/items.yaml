# What the fountain sells. A hero has a slot for each type, and puts on whatever it buys.
ironstep: 2

items:
  boots: {display: {name: Boots}, type: feet, max_count: 1, params: {price: 150}, effects: fleet}
  sword: {display: {name: Sword}, type: weapon, max_count: 1, params: {price: 250, attack: 18}, effects: armed}
  greatsword: {extends: sword, display: {name: Greatsword}, params: {price: 600, attack: 50}}
  tome: {display: {name: Tome}, type: charm, max_count: 1, params: {price: 250}, effects: learned}
  mail: {display: {name: Mail}, type: body, max_count: 1, params: {price: 250}, effects: armoured}
  potion: {display: {name: Potion}, type: flask, max_count: 3, params: {price: 50}, ability: drink, consumable: true}

effects:
  fleet: {display: {name: Boots}, duration: infinite, modifiers: {attribute: speed, add: 0.8}}
  armed: {display: {name: Weapon}, duration: infinite, modifiers: {attribute: attack_damage, add: item.attack}}
  learned: {display: {name: Tome}, duration: infinite, modifiers: {attribute: power, add: 35%}}
  armoured: {display: {name: Mail}, duration: infinite, modifiers: {attribute: armour, add: 30}}
  mending:
    display: {name: Mending, color: "#ff6b9d"}
    duration: 5s
    period: 1s
    execute_on_apply: false
    remove_when: state.dead
    modifiers: {attribute: health, add: 30}

abilities:
  drink:
    display: {name: Drink a potion, description: Heals over five seconds., color: "#ff6b9d"}
    if: can_act
    cooldown: 5s
    on_start: {apply: mending, unit: self}
