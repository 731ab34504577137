# Receipts
"ballot = *": ""
"sealed = *": ""
"tally = *": "Votes for {choice}: {value}."
"tally = 0": ""
"Player.voter = *": ""
"Player.has_voted = *": ""
"Player.vote = *": Your vote is in.
"Player.vote = none": ""
"Player.shown_vote = *": ""
