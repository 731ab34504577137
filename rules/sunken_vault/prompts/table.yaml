idle:
  - {event: plunder}
  - {event: tell}
common: [search, loot, pump, unseal, stow]
cues:
  hoards: [set_down, plunder]
  the_reckoning: [draw_share]
skip: {minutes: 10}
