# Names. One that is "" is bookkeeping, and is left out of receipts and `status`.
Person.is_player: ""

# Receipts
"Person.place = *": "{self} is in {value}."
"Person.retired = true": "{self} has left the story."
"identity = *": "{who}, {aspect}: {value}"
"contract = true": "{who} has a contract with {other}."
"contract = false": "The contract of {who} with {other} is over."
"Person.goal = *": "Your aim is now: {value}"
