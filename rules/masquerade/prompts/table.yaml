words:
  pause: [stop, safe word, 停, 安全词]
  resume: [unpause]
idle:
  - {event: elapse, minutes: 15}
  - {event: npc_agrees}
  - {event: dance}
  - {event: whisper}
