# Names
cinder_stair: Cinder Stair
Player: "fighters"
StatBlock: ""
Player.stats: ""
Player.landing: ""
Player.party_of: ""
has_moved: ""
depth: "landing"
foe: "Which enemy?"
friend: "Whom?"

# Receipts
"depth = *": ""
"suffers = *": ""
"Player.wounds = *": ""
"Player.feats = *": ""
"Player.out = true": ""
"Player.out = false": ""
"phase = *": ""
"phase = resting": "The landing is clear."
"phase = won":
  "The last fire goes out. You climb back into the daylight."
"phase = lost": "Nobody is left standing. The stair keeps you."
