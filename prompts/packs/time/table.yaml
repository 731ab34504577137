common: [schedule, resolve]
skip: {minutes: 240}
twists:
  - {about: coming, text: "Someone moves to turn {what} to their own advantage."}
  - {about: coming_unseen, text: "An early sign of {what} reaches the players."}
