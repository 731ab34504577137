# Refusals and notices
"Others in the party know that. {who.name} must meet them and be told.":
  "队伍里的其他人知道这件事。{who.name}必须先与他们会合，再由他们告知。"
"{who.name} is in a party. Send `leave_party` first.":
  "{who.name}已在一支队伍里。请先发送 `leave_party`。"
"{who.name} is in no party. Leave this event out.": "{who.name}不在任何队伍里。请去掉这个事件。"
"{who} of party {who.party} is in {who.place}.":
  "队伍 {who.party} 的 {who} 在 {who.place}。"
"Away from you: {who.name}": "不在你身边：{who.name}"

# Names
Party: 队伍
Party.name: 名称
Person.party: 队伍
Audience: 知情范围
Audience.one: 一人
Audience.branch: 同行者
Audience.party: 全队
Audience.everyone: 所有人
Audience.game_master: 主持人
share: 告诉同伴

# What players can do
"You tell everyone in your branch what you know.": "你把知道的事告诉所有同行的队友。"

# Receipts
"Person.party = *": "{self}加入了{value}。"
"Person.party = none": "{self}离开了{before}。"
