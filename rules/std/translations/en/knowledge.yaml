# Names. One that is "" is bookkeeping, and is left out of receipts and `status`.
knows: ""

# Receipts
Fact appears: "You learn: {self}"
"player_knows = true": "Your character does not know this: {fact}"
"Fact.privacy = public": "Now everyone knows: {self}"
