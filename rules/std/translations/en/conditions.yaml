# Receipts
"Person.outfit = *": "{self} wears {value}."
"Person.mood = *": "Your mood: {value}"
