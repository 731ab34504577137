Player.scripted: ""
table_size: ""

# Receipts
"begun = *": ""
"to_move = *": ""
"reversed = *": Play turns round.
"Player.seat = *": ""
"Player.initiative = *": ""
"Player.out = true": "{self} is out."
"Player.out = false": "{self} is in."
"Player.skips = true": "{self} will miss a turn."
"Player.skips = false": ""
