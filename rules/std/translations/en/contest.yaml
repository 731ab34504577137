# Receipts
"rank = *": "Your rank in {skill} is now {value}."
