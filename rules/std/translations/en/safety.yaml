# Refusals
"A boundary rules out {tag}. Take the story another way.":
  "A boundary rules out {tag}. Take the story another way: leave out that tag and any event that brings it, as a fight
  brings conflict, and moving or robbing a player brings coercion."

# Names
Tag.self_harm: self-harm
Narration.first_person: first person
Narration.second_person: second person
Narration.third_person: third person
inner_view: others' thoughts shown
offscreen_simulation: the world moves offscreen

# Receipts
Boundary appears: "A boundary is set: {self}"
"paused_by = true": "{who} has paused the game."
"paused_by = false": "{who} has lifted their pause."
"forbids = true": "Ruled out: {tag}"
"Boundary.lifted = true": "A boundary is lifted: {self}"
"pace = *": "The pace is now {value}."
"intensity = *": "The intensity is now {value}."
"narration = *": "The story is now told in the {value}."
"inner_view = true": "Others' thoughts will be shown."
"inner_view = false": "Others' thoughts will not be shown."
"hints = true": "Hints are on."
"hints = false": "Hints are off."
"offscreen_simulation = true": "The world will move while you are elsewhere."
"offscreen_simulation = false": "The world will wait for you, though deadlines still fall."
