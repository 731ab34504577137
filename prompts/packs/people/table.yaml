common: [introduce, enter, leave, go, speak]
twists:
  - {about: company, text: "{who} asks for something that is hard to give."}
  - {about: company, text: "{who} is called away at the worst moment."}
  - {about: elsewhere, text: "{who} arrives unannounced, in pursuit of their goal."}
  - {about: nearby, text: "{who} has overheard more than anyone meant."}
  - {text: A stranger arrives who knows a player's character by name.}
