# Receipts
"Beat.open = false": "Over: {self}"
"Objective.result = *": "Objective {value}: {self}"
"Threat.looming = false": "No longer a threat: {self}"
