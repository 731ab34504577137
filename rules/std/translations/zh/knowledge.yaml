# Refusals and notices
"{who.name} does not know that. They must be told, or discover it, first.":
  "{who.name}不知道这件事。必须先有人告知，或自己发现。"
"{listener.name} is in {listener.place}. Send `move` first.":
  "{listener.name}在 {listener.place}。请先发送 `move`。"
"A thought never travels. What is said aloud is a new fact.": "内心的想法不会外传。说出口的话是一条新的事实。"
"{who.name} is an NPC. Use `tell` or `discover`.":
  "{who.name}是 NPC。请用 `tell` 或 `discover`。"
"{who} knows {fact}: {fact.text}": "{who} 知道 {fact}：{fact.text}"
"The player of {who} knows {fact}, but their character does not.": "{who} 的玩家知道 {fact}，但角色并不知道。"
"{fact} is false.": "{fact} 不是真的。"
"You know: {fact.text}": "你知道：{fact.text}"
"You know, but your character does not: {fact.text}": "你知道，但你的角色不知道：{fact.text}"

# Names
Fact: 事实
Fact.text: 内容
Fact.privacy: 公开程度
knows: ""
player_knows: 玩家知道
Privacy: 公开程度
Privacy.public: 公开
Privacy.private: 私下
Privacy.inner: 内心
confide: 告诉

# What players can do
"You tell someone what your character knows.": "你把角色知道的事告诉某人。"

# Receipts
Fact appears: "你得知：{self}"
"player_knows = true": "你的角色并不知道：{fact}"
"Fact.privacy = public": "现在人人都知道了：{self}"
