# A feature: while it is on, every hero, present or yet to join, hits harder, feeds on it, and has one more button.
tags: [cue.moonrise, cue.shockwave]

features:
  blood_moon:
    display: {name: Blood moon, description: Heroes hit harder and gain the shockwave., color: "#d00000"}
    units: [swordsman, archer, mage]
    effects: bloodlust
    input: {surge: shockwave}
    on_add: {cue: cue.moonrise}

effects:
  bloodlust:
    display: {name: Bloodlust, description: "A quarter more attack, and each blow heals a little.", color: "#d00000"}
    duration: infinite
    modifiers: {attribute: attack, multiply: 1.25}
    intercept:
      outgoing: damage
      do: {change: healing, add: value / 10, unit: self}

abilities:
  shockwave:
    display: {name: Shockwave, description: Throws back all who are near., color: "#d00000"}
    tags: [ability.skill, damage.blunt]
    cooldown: 10s
    on_start:
      - {cue: cue.shockwave, params: {radius: 3.5}}
      - each: {circle: 3.5, teams: enemies, require: alive}
        do: [{call: strike, with: [15, 2]}, {push: 2.5, duration: 0.2s, if: "not is(target, ogre)"}]
