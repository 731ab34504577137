# Receipts
"Person.party = *": "{self} joins {value}."
"Person.party = none": "{self} leaves {before}."
