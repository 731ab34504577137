words:
  pause: [stop, safe word, 停, 安全词]
  resume: [unpause]
idle:
  - {event: elapse, minutes: 15}
  - {event: npc_agrees}
  - {event: dance}
  - {event: whisper}
skip:
  events: [{event: elapse, minutes: 60}]
twists:
  - {text: A guest is taken for someone else.}
  - {text: A rumour reaches the guest whom it is about.}
  - {text: Two guests want the same partner for the same dance.}
  - {text: A guest offers one secret in exchange for another.}
