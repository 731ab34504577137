# Names
Beat: Story

# Receipts
"Beat.open = false": "This part of the story is over: {self}"
"Objective.result = *": "Objective {value}: {self}"
"Threat.looming = false": "No longer a threat: {self}"
