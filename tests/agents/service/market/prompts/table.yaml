common: [walk, tip]
cues:
  rich: [rob]
skip:
  minutes: 240
  events: [{event: tip, amount: null}]
twists:
  - {about: rich, text: "{who} loses everything."}
  - {about: held, text: "{item} is a fake."}
  - {text: It rains.}
