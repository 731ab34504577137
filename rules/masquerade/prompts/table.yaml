words:
  pause: [stop, safe word, 暂停, 停, 安全词]
  resume: [unpause, 恢复]
  withdraw: [撤回]
idle:
  - {event: elapse, minutes: 15}
  - {event: npc_agrees}
  - {event: dance}
  - {event: whisper}
