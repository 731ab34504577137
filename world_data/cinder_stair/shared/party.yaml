entities:
  StatBlock:
    warden: {health: 26, armour: 15, aim: 5, dice: 2, sides: 4}
    kindler: {health: 18, armour: 12, aim: 5, dice: 1, sides: 8}
    archer: {health: 20, armour: 13, aim: 6, dice: 1, sides: 10}
    mender: {health: 20, armour: 13, aim: 4, dice: 1, sides: 6}
  Player:
    sefa: {name: Sefa, calling: kindler, stats: kindler, quickness: 2}
    brann: {name: Brann, calling: warden, stats: warden}
