# Receipts
"Purse.coins = *": "{self} now holds {value}."
"Purse.owner = *": "{self} now belongs to {value}."
"Item.holder = *": "{value} has {self}."
"Item.holder = none": ""
"Item.place = *": "{self} lies in {value}."
"Item.place = none": ""
"debt = *": "{debtor} now owes {creditor} {value}."
"debt = 0": "{debtor} no longer owes {creditor} anything."
