# What `play` does when a player waits and no model is the game master.
idle:
  - {event: open_case}
