# Names
Beat: Story

# Receipts
Beat appears: "The story turns: {self}"
Objective appears: "A new aim: {self}"
Threat appears: "A threat: {self}"
"Beat.open = false": "This part of the story is over: {self}"
"Objective.result = *": "Objective {value}: {self}"
"Threat.looming = false": "No longer a threat: {self}"
