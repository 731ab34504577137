# Refusals and notices
"{condition} is gone already. Leave this event out.": "{condition} 已经消失了。请去掉这个事件。"
"{c} of {c.who} wears off in {c.until - clock} min.":
  "{c.who} 的 {c} 将在 {c.until - clock} 分钟后消退。"
"{c.who} has {c} ({c.ailment}, severity {c.severity}): {c.text}":
  "{c.who} 身上有 {c}（{c.ailment}，程度 {c.severity}）：{c.text}"
"Mood of {who}: {who.mood}": "{who} 的心情：{who.mood}"
"{who} wears: {who.outfit}": "{who} 的穿着：{who.outfit}"
"Your condition: {c.text}": "你的状态：{c.text}"
"You wear: {viewer.outfit}": "你的穿着：{viewer.outfit}"

# Names
Condition: 状态
Condition.text: 描述
Condition.who: 谁
Condition.ailment: 类别
Condition.severity: 程度
Condition.until: 消退时刻
Person.outfit: 穿着
Person.mood: 心情
Ailment: 状态类别
Ailment.wound: 伤势
Ailment.affliction: 病痛
Ailment.effect: 持续效果
Ailment.intoxication: 神志不清
Ailment.sleep: 昏睡

# Receipts
Condition appears: "{who}出现状况：{self}"
Condition vanishes: "{who}身上已看不到：{self}"
"Person.outfit = *": "{self}的穿着：{value}"
"Person.mood = *": "你的心情：{value}"
'Person.outfit = ""': ""
'Person.mood = ""': "你的心情平复了。"
