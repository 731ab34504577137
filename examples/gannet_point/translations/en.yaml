# Without these, a receipt reads like `inquiry: unopened → open`.
"inquiry = open": The keeper is found at the foot of the stairs.
"inquiry = solved": The case is closed.
"inquiry = cold": The case goes cold.
"arrested = *": "{value} is under arrest."
"hour = *": ""
"burnt = *": ""
"Suspect.nerve = rattled": "{self} is rattled."
"Suspect.nerve = broken": "{self} breaks down."
"Sleuth.disgraced = true": "{self} has accused the wrong person."
who.guilty: whether they did it
