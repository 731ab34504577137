# Names. One that is "" is bookkeeping, and is left out of receipts and `status`.
last_recap: ""
chapters: ""

# Receipts
Chapter appears: "A chapter closes: {self}"
"pinned = true": "Remember: {fact}"
"pinned = false": ""
