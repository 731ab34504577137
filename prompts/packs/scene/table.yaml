common: []
cues:
  objectives: [settle_objective]
  threats: [end_threat]
  beat_done: [close_beat, add_objective]
twists:
  - {about: objectives, text: "{o} turns out to have a price that nobody mentioned."}
