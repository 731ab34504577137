# Refusals and notices
"{other} is still open. Send `close_beat` first.": "{other} 还没有结束。请先发送 `close_beat`。"
"{beat} is over. Use the open beat, or send `open_beat`.":
  "{beat} 已经结束。请使用进行中的段落，或发送 `open_beat`。"
"A beat has at most {MOST_OBJECTIVES} objectives. Keep this one for the next.":
  "一个段落最多有 {MOST_OBJECTIVES} 个目标。请把这个留到下一段。"
"{objective} is over: {objective.result}. Choose an open one.":
  "{objective} 已经结束：{objective.result}。请选择未了结的目标。"
"Say whether it was met, failed or dropped.": "请说明它是达成、失败还是放弃了。"
"{threat} has passed already. Leave this event out.": "{threat} 已经过去了。请去掉这个事件。"
"{o} is still open. Send `settle_objective` first.": "{o} 还没有了结。请先发送 `settle_objective`。"
"No beat is open. Send `open_beat` when the story has a next aim.":
  "现在没有进行中的段落。故事有了下一个方向时，请发送 `open_beat`。"
"Every objective of {beat} is settled. Close it, or add one.": "{beat} 的目标都已了结。请结束它，或再加一个目标。"
"Beat {beat}: {beat.title}": "段落 {beat}：{beat.title}"
"Objective {o}: {o.text}": "目标 {o}：{o.text}"
"Threat {t}: {t.text}": "威胁 {t}：{t.text}"
"Objective: {o.text}": "目标：{o.text}"
"Threat: {t.text}": "威胁：{t.text}"

# Names
Beat: 段落
Beat.title: 标题
Beat.open: 进行中
Objective: 目标
Objective.text: 内容
Objective.beat: 段落
Objective.result: 结果
Threat: 威胁
Threat.text: 内容
Threat.beat: 段落
Threat.looming: 仍在逼近
Result: 目标的结果
Result.open: 未了
Result.met: 达成
Result.failed: 失败
Result.dropped: 放弃

# Receipts
Beat appears: "故事进入：{self}"
Objective appears: "新的目标：{self}"
Threat appears: "威胁出现：{self}"
"Beat.open = false": "告一段落：{self}"
"Objective.result = *": "目标{value}：{self}"
"Threat.looming = false": "威胁已过去：{self}"
