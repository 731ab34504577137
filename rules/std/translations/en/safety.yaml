# Receipts
"paused_by = true": "{who} has paused the game."
"paused_by = false": "{who} has lifted their pause."
"forbids = true": "Ruled out: {tag}"
"Boundary.lifted = true": "A boundary is lifted: {self}"
