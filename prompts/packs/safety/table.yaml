words:
  pause: [stop, safe word, time out, 暂停, 停, 停下, 停止, 安全词]
  resume: [unpause, 恢复]
  add_boundary: [boundary, 边界, 底线]
  change_scene: [cut away, skip this, fade to black, 换场, 换个场景, 跳过]
common: []
cues:
  on_pause: [resume]
  boundaries: [lift_boundary]

menus:
  choices:
    pause:
      about: {en: The safe word., zh: 安全词。}
    add_boundary:
      group: more
      name: {en: Set a boundary, zh: 设定边界}
      about: {en: Keep something out of the story., zh: 让某些内容不出现在故事里。}
      ask:
        words: {en: "What should stay out of the story?", zh: 不希望故事里出现什么？}
        tags: {en: "Which of these does it cover?", zh: 它包括下列哪些内容？}
    lift_boundary:
      group: more
      ask: {boundary: {en: "Which boundary?", zh: 解除哪条边界？}}
    change_scene:
      group: more
    prefer:
      group: hosted
      ask:
        new_pace: {en: "How fast should the story go?", zh: 故事的节奏要多快？}
        new_intensity: {en: "How intense should it be?", zh: 强度要多高？}
        person: {en: "How should it be told?", zh: 用哪种人称叙述？}
        show_thoughts: {en: "Should it show what others think?", zh: 要写出别人的心思吗？}
        give_hints: {en: "Should it suggest what to do?", zh: 要提示下一步吗？}
        simulate_offscreen: {en: "Should the world move while you are elsewhere?", zh: 你不在场时，世界要继续运转吗？}
      blank:
        new_pace: &same {en: as it is, zh: 不变}
        new_intensity: *same
        person: *same
        show_thoughts: *same
        give_hints: *same
        simulate_offscreen: *same
