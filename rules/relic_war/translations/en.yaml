# Names: the rules say mana and vigour, and the story says breath and lamp.
relic_war: Relic War
Person.mana: breath
Person.vigour: lamp
Place.sells_mana: sells breath
commands: knots left
Slot.hidden_power: trump
Nature.mortal: living
Nature.at_rest: at rest
Tide.ebb: Tide out
Tide.slack: Slack water
Tide.settled: The sea is back
Tide.flood: Flood
reckoned_day: ""
for_newcomers: ""
slack_at: ""
flood_at: ""

# Status lines
"Rank in {skill}: {rank(viewer, skill)}": "Your {skill}: {rank(viewer, skill)} of 5"

# Receipts
"Person.mana = *": "{self} now has {value} breath."
"Person.vigour = *": "The lamp of {self} stands at {value}."
"Person.vigour = 0": ""
"Person.nature = fallen": "{self} has fallen."
"Person.nature = at_rest": "{self} is at rest."
"Person.yields_to = *": "{self} stands aside for {value}."
"Person.yields_to = none": "{self} no longer stands aside."
"Place.drowned = true": "The sea takes {self}."
"offered = true": "{who} holds out a cord to {to}."
"offered = false": ""
"commands = *": "Knots left to {who}: {value}."
"driven = true": "{champion} is commanded to strike."
"driven = false": ""
"held_until = *": "{champion} is commanded to start no fight for a day."
"quarry = *": ""
"tide = slack": "It is slack water. The Plumb can be hung."
"tide = settled": "The war is over."
"tide = flood": "Nobody hung the Plumb, and the sea is back."
"victor = *": "{value} has hung the Plumb."
