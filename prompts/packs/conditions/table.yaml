common: []
cues:
  ailments: [recover]
