# Receipts
Condition appears: "{who} now has: {self}"
Condition vanishes: "No longer showing on {who}: {self}"
"Person.outfit = *": "{self} wears: {value}"
"Person.mood = *": "Your mood: {value}"
'Person.outfit = ""': ""
'Person.mood = ""': "Your mood has passed."
