# Names
tall_catch: Tall Catch
Player: "anglers"
Card: ""
Player.owes: ""
Player.catch: "last card laid"
card: "Which card do you lay?"
claim: "What do you say it is?"

# Receipts
"begun = true": "The cards are dealt."
"Card appears": ""
"Player.cards = *": ""
"Player.coins = *": ""
"Player.has_sworn = *": ""
"Player.catch = *": ""
"boaster = *": ""
"claimed = *": ""
"stake = *": ""
"till = *": ""
"Player.out = true": "{self} goes home with empty pockets."
"winner = *": "{value} wins, and will be telling it for years."
