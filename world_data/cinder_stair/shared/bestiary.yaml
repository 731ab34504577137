entities:
  StatBlock:
    ash_rat: {health: 6, armour: 11, aim: 5, dice: 1, sides: 6}
    soot_moth: {health: 5, armour: 13, aim: 6, dice: 1, sides: 6, inflicts: choking}
    ember_hound: {health: 12, armour: 13, aim: 6, dice: 2, sides: 4, inflicts: burning}
    slag_man: {health: 16, armour: 15, aim: 5, dice: 2, sides: 6}
    hook_bat: {health: 7, armour: 14, aim: 7, dice: 1, sides: 8, inflicts: exposed}
    bellows_toad: {health: 32, armour: 13, aim: 7, dice: 2, sides: 10, breathes: choking}
    kiln_wyrm: {health: 32, armour: 14, aim: 7, dice: 2, sides: 8, breathes: burning}
