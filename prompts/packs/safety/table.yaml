words:
  pause: [stop, safe word, time out, 暂停, 停, 停下, 停止, 安全词]
  resume: [unpause, 恢复]
  add_boundary: [boundary, 边界, 底线]
  change_scene: [cut away, skip this, fade to black, 换场, 换个场景, 跳过]
common: []
cues:
  on_pause: [resume]
  boundaries: [lift_boundary]
