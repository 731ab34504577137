# Refusals and notices
"{fact} is not public. Pin it with `privately: true`.":
  "{fact} 并未公开。请用 `privately: true` 记下它。"
"{fact} is not pinned. Leave this event out.": "{fact} 没有被记下。请去掉这个事件。"
"This chapter has run {turns_in_chapter} turns. Send `close_chapter` at the next lull.":
  "本章已进行 {turns_in_chapter} 个回合。请在下一个空当发送 `close_chapter`。"
"Pinned {fact}: {fact.text}": "记下的 {fact}：{fact.text}"
"Pinned {fact}, not for the players: {fact.text}": "记下的 {fact}，不给玩家看：{fact.text}"
"Chapter {c.number}, {c.title}: {c.summary}": "第 {c.number} 章，{c.title}：{c.summary}"
"Remember: {fact.text}": "记住：{fact.text}"
"Lately: {last_recap}": "前情：{last_recap}"

# Names
Chapter: 章节
Chapter.title: 标题
Chapter.summary: 梗概
Chapter.number: 序号
pinned: 记下
last_recap: ""
chapters: ""

# Receipts
Chapter appears: "一章结束：{self}"
"pinned = true": "记住：{fact}"
"pinned = false": ""
