Player.to_draw: ""

# Receipts
Card appears: "You see {self}."
Card vanishes: ""
"Card.pile = *": ""
"Card.holder = *": ""
"Player.cards = *": "Cards in {self}'s hand: {value}."
"deck_size = *": ""
