# Names. One that is "" is bookkeeping, and is left out of receipts and `status`.
harbour_nights: Harbour Nights
ballot_at: ""
talked_over: ""
Fact.secret_of: ""

# Receipts
"Person.place = *": "{value}: {self} is here."
"good_name = *": "The good name of {who} is now {value}."
"pledge = aye": "{who} says aye."
"pledge = nay": "{who} says nay."
"pledge = none": ""
"question = *": "A new question divides the harbour: {value}"
"verdict = carried": "The votes are counted, and the question is carried."
"verdict = defeated": "The votes are counted, and the question is defeated."
"verdict = undecided": ""
"ayes = *": "Ayes: {value}"
"nays = *": "Nays: {value}"
"confidence = kept": "That was said in confidence."
"confidence = released": "You have leave to repeat it: {fact}"
"confidence = broken": "You have broken a confidence. Sooner or later, word will get back."
"confidence = confessed": "You have owned up."
"confidence = found_out": "Word has got back that you repeated it: {fact}"
