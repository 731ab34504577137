# Notices
"{who} was beaten, and can be forced in the next turn only.":
  "{who} was beaten, and can be forced in the next turn only. To move or rob a player is `coercion`."

# Receipts
"rank = *": "Your rank in {skill} is now {value}."
