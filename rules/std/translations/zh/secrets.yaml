# Refusals and notices
"{who.name} has that secret already, and it never changes. Use another slot.":
  "{who.name}已经有这项秘密，秘密不能更改。请换一个类别。"
"A secret must differ from its `cover_name`, and from the name that they go by.":
  "秘密不能与它的 `cover_name` 相同，也不能与角色对外的名字相同。"
"{who.name} has no such secret: {slot}. Choose another slot.":
  "{who.name}没有这项秘密：{slot}。请换一个类别。"
"Everyone knows that already. Tell it plainly.": "这已经人尽皆知。直接讲出来即可。"
"Secret of {who}, {slot} ({exposure(who, slot)}): {secret(who, slot)}":
  "{who} 的秘密，{slot}（{exposure(who, slot)}）：{secret(who, slot)}"
"{knower} knows the {slot} of {who}.": "{knower} 知道 {who} 的{slot}。"
"Your {slot}, still a secret: {secret(viewer, slot)}": "你的{slot}（仍是秘密）：{secret(viewer, slot)}"
"Your {slot}, which people suspect: {secret(viewer, slot)}": "你的{slot}（已有人起疑）：{secret(viewer, slot)}"
"The {slot} of {who.name}, still a secret: {secret(who, slot)}":
  "{who.name}的{slot}（仍是秘密）：{secret(who, slot)}"
"The {slot} of {who.name}, known to all: {secret(who, slot)}":
  "{who.name}的{slot}（众所周知）：{secret(who, slot)}"
"{who.name} seems to be hiding something: {slot}": "{who.name}似乎有所隐瞒：{slot}"

# Names
secret: 秘密
cover: 掩护名
exposure: 暴露程度
privy: ""
Slot: 秘密类别
Slot.true_name: 真名
Slot.hidden_power: 隐藏的力量
Slot.motive: 动机
Exposure: 暴露程度
Exposure.hidden: 隐藏
Exposure.suspected: 被怀疑
Exposure.revealed: 已揭晓
disclose: 坦白

# What players can do
"You reveal a secret of your own, to someone who is with you or else to everyone.":
  "你把自己的秘密告诉身边的某个人，或告诉所有人。"

# Receipts
"secret = *": "{who}的{slot}：{value}"
"cover = *": ""
"exposure = suspected": "{who}似乎有所隐瞒。"
"exposure = revealed": "{who}的{slot}揭晓了。"
"exposure = hidden": ""
