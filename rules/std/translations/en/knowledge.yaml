# Receipts
"knows = true": ""
"player_knows = true": "Your character does not know this: {fact}"
"Fact.privacy = public": "Now everyone knows: {self}"
