# Names. One that is "" is bookkeeping, and is left out of receipts and `status`.
Slot.true_name: true name
Slot.hidden_power: hidden power
privy: ""

# Receipts
"secret = *": "The {slot} of {who}: {value}"
"cover = *": ""
"exposure = suspected": "{who} seems to be hiding something."
"exposure = revealed": "The {slot} of {who} is out."
"exposure = hidden": ""
