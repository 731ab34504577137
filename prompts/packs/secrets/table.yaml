common: []
cues:
  kept: [expose]
twists:
  - {about: kept, text: "A clue to the {slot} of {who} turns up."}
