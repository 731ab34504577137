director:
  events: [offscreen]
  turn: {minutes: 1}
  started: worker_started
  read: worker_read
  failed: worker_failed
  due: move_now
  unread: unread
