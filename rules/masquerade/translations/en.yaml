masquerade: Masquerade
Guest.is_player: ""
turn_began: ""
clock: minutes gone
"clock = *": ""
"evening = ball": The doors close, and the music begins.
"evening = midnight": The bell rings midnight.
"Guest.room = *": "{self} goes to the {value}."
"Guest.masked = false": "{self} unmasks."
"Guest.true_name = *": "{self} is {value}."
consents: agreed
"consents = true": "{a} agrees to dance with {b}."
"consents = false": "{a} no longer agrees to dance with {b}."
"dancing = true": "{a} dances with {b}."
"dancing = false": "{a} stops dancing with {b}."
"paused_by = true": "{who} pauses the game."
"paused_by = false": "{who} is ready to go on."
"knows = *": ""
what.is_true: ""
Guest appears: "{self} arrives."
Rumour appears: "You hear: {self}"
Boundary appears: "A boundary is set: {self}"
"Boundary.lifted = true": "A boundary is lifted: {self}"
