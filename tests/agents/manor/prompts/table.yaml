words:
  pause: [stop, safe word]
  draw_line: [boundary, 边界]
idle:
  - {event: announce, text: The clock ticks.}
  - {event: dance}
director:
  events: [offscreen]
  turn: {minutes: 2}
  started: run_begun
  read: run_read
  failed: run_failed
  due: restless
  unread: waiting
