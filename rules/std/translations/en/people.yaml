# Receipts
"Person.place = *": "{self} is in {value}."
"Person.retired = true": "{self} has left the story."
"identity = *": "{who}, {aspect}: {value}"
"contract = true": "{who} has a contract with {other}."
"contract = false": "The contract of {who} with {other} is over."
