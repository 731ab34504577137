# Receipts
"pinned = true": "Remember: {fact}"
"pinned = false": ""
"last_recap = *": ""
"chapters = *": ""
