common: [respond, act, happen]
skip: {mode: wait}
twists:
  - {about: intents, text: "{who} does what they really meant to do."}
