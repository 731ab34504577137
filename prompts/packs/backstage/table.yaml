director:
  events: [offscreen]
  turn: {minutes: 1}
  started: worker_started
  read: worker_read
  failed: worker_failed
  due: move_now
  unread: unread
common: []
cues:
  active_hooks: [pay_off_hook]
  twists: [accept_twist]
skip:
  events: [{event: offscreen}]
twists:
  - {about: waiting_hooks, text: "{hook} comes to light in an awkward way."}
  - {about: factions, text: "{faction} makes an offer, or a threat, in person."}
