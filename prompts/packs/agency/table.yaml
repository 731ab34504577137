common: [respond, act, happen]
twists:
  - {about: intents, text: "{who} does what they really meant to do."}
