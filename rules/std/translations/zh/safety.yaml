# Refusals and notices
"You have not paused. Only whoever paused can resume.": "你没有暂停。只有暂停的人才能恢复。"
"Only whoever set a boundary can lift it.": "只有设下边界的人才能解除它。"
"Play is paused, so there can be no {tag}. Go on with something calm.":
  "游戏已暂停，不能出现{tag}。请继续一些平静的内容。"
"A boundary rules out {tag}. Take the story another way.":
  "有一条边界排除了{tag}。请让故事换个方向：去掉这个标签，以及会带来它的事件。例如打斗属于冲突，强行带走玩家或夺走其财物属于胁迫。"
"The players chose not to see thoughts. Show a sign of it.": "玩家选择了不看内心想法。请改写它外在的迹象。"
"Someone under 18 is in a scene in this turn, so there can be no romance or intimacy.":
  "本回合有未满 18 岁的人在场，因此不能出现恋爱或亲密内容。"
"Play is paused: no intimacy, no conflict and no tags. Calm story may go on.":
  "游戏已暂停：不得有亲密、冲突或任何标签。平静的故事可以继续。"
"A player asked for a change of scene. Cut away now, and do not ask why.": "有玩家要求换个场景。请立即切换，不要追问原因。"
"Boundary {b}: {b.words}": "边界 {b}：{b.words}"
"Boundary: {b.words}": "边界：{b.words}"
"Ruled out: {tag}": "已排除：{tag}"
"Pace {pace}, intensity {intensity}, {narration}, inner view {inner_view}, hints {hints}.":
  "节奏{pace}，强度{intensity}，{narration}，内心视角 {inner_view}，提示 {hints}。"
"Play is paused.": "游戏已暂停。"
Paused: 已暂停

# Names
Boundary: 边界
Boundary.words: 原话
Boundary.lifted: 已解除
Boundary.owner: 设定者
forbids: 排除
paused_by: 暂停
pace: 节奏
intensity: 强度
narration: 人称
inner_view: 内心视角
hints: 提示
offscreen_simulation: 幕后推演
Tag: 内容标签
Tag.romance: 恋爱
Tag.intimacy: 亲密
Tag.conflict: 冲突
Tag.violence: 暴力
Tag.gore: 血腥
Tag.horror: 恐怖
Tag.coercion: 胁迫
Tag.substances: 烟酒药物
Tag.self_harm: 自伤
Pace: 节奏
Pace.slow: 舒缓
Pace.steady: 平稳
Pace.brisk: 明快
Intensity: 强度
Intensity.gentle: 温和
Intensity.moderate: 适中
Intensity.strong: 强烈
Narration: 人称
Narration.first_person: 第一人称
Narration.second_person: 第二人称
Narration.third_person: 第三人称
pause: 暂停
resume: 恢复
add_boundary: 设定边界
lift_boundary: 解除边界
change_scene: 换个场景
prefer: 偏好

# What players can do
"The safe word. Intimacy and conflict stop at once, and other story may go on.":
  "安全词。亲密与冲突立即停止，其他故事可以继续。"
"You lift your own pause.": "你解除自己的暂停。"
"You rule something out of the story, in your own words and with the tags that it covers.":
  "你用自己的话把某类内容排除在故事之外，并注明相应的标签。"
"You lift a boundary of your own.": "你解除自己设下的边界。"
"You ask to cut away to another scene, with no reason needed.": "你要求切换到别的场景，不需要任何理由。"
"You say how you like the story told. What you leave out stays as it is.": "你说明喜欢怎样讲故事。没有提到的保持不变。"

# Receipts
Boundary appears: "已设下边界：{self}"
"paused_by = true": "{who}暂停了游戏。"
"paused_by = false": "{who}解除了暂停。"
"forbids = true": "已排除：{tag}"
"Boundary.lifted = true": "边界已解除：{self}"
"pace = *": "节奏改为{value}。"
"intensity = *": "强度改为{value}。"
"narration = *": "故事改用{value}讲述。"
"inner_view = true": "此后会写出他人的内心活动。"
"inner_view = false": "此后不写他人的内心活动。"
"hints = true": "提示已打开。"
"hints = false": "提示已关闭。"
"offscreen_simulation = true": "你不在场时，世界也会继续运转。"
"offscreen_simulation = false": "世界会等着你，但期限照样会到。"
"The story will move on to another scene.": "故事将转到另一个场景。"
