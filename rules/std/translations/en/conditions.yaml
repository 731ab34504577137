# Receipts
"Person.outfit = *": "{self} wears: {value}"
"Person.mood = *": "Your mood: {value}"
'Person.outfit = ""': ""
'Person.mood = ""': "Your mood has passed."
