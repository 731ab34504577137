common: []
cues:
  offers: [accept_contract]
  one_blow_left: [call_name]
  flood_comes: [hang_relic, npc_hangs_relic, npc_stands_aside]
  relic_held: [hang_relic]
  summoners: [npc_attacks, lend_mana, command]
