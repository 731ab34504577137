idle:
  - {event: plunder}
  - {event: tell}
