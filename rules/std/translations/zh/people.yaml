# Refusals and notices
"No player is in {place.name}. Leave `present` out.": "{place.name}没有玩家。请去掉 `present`。"
"That is for {who.name}'s player to decide. Stop and ask them.":
  "这要由{who.name}的玩家来决定。请停下来询问玩家。"
"{who.name} has left the story. Choose someone else.": "{who.name}已经退出了故事。请换一个人。"
"No player is in {place.name}. Use `move` to send {who.name} there.":
  "{place.name}没有玩家。请用 `move` 让{who.name}去那里。"
"{who.name} is in no scene. Use `move` to send them elsewhere.":
  "{who.name}不在场上。请用 `move` 让其前往别处。"
"You are in {to.name} already. Choose another place.": "你已经在{to.name}了。请选择别的地点。"
"{who.name} is in no scene. Send `enter` first.": "{who.name}不在场上。请先发送 `enter`。"
"Text was left empty. Say what happened, or why.": "有一段文字是空的。请写明发生了什么，或为什么。"
"{who.name} is {who.tier} already. Choose a higher tier, or `retire`.":
  "{who.name}已经是{who.tier}。请选择更高的层级，或使用 `retire`。"
"{who.name} has no contract with {other.name}. Leave this event out.":
  "{who.name}与{other.name}之间没有契约。请去掉这个事件。"
"{who.name} is under a contract. Send `end_contract` first.":
  "{who.name}还有契约在身。请先发送 `end_contract`。"
"This takes two different people. Name someone else.": "这需要两个不同的人。请换一个人。"
"{who.name} and {other.name} are not together. One must enter first.":
  "{who.name}和{other.name}不在一起。其中一人必须先入场。"
"Player {who} ({who.name}) is in {who.place}.": "玩家 {who}（{who.name}）在 {who.place}。"
"{who} ({who.name}) is present in {who.place}. Goal: {who.goal}":
  "{who}（{who.name}）在场，位于 {who.place}。目标：{who.goal}"
"{place} ({place.name}). {place.description}": "{place}（{place.name}）。{place.description}"
"{who} ({who.name}) is nearby in {who.place}, and has not entered.":
  "{who}（{who.name}）就在 {who.place} 附近，尚未入场。"
"{who} ({who.name}) is in {who.place}. Goal: {who.goal}":
  "{who}（{who.name}）在 {who.place}。目标：{who.goal}"
"{who} has a contract with {other}.": "{who} 与 {other} 订有契约。"
"With you: {who.name}": "在你身边：{who.name}"
"{viewer.place.name}": "{viewer.place.name}"

# Names
Place: 地点
Place.name: 名称
Place.description: 描述
Person: 人物
Person.name: 名字
Person.age: 年龄
Person.gender: 性别
Person.is_player: ""
Person.retired: 已退场
Person.place: 所在
Person.goal: 目标
identity: 身份
contract: 契约
Gender: 性别
Gender.female: 女
Gender.male: 男
Gender.nonbinary: 非二元
Tier: 层级
Tier.background: 背景人物
Tier.supporting: 配角
Tier.major: 主要人物
Aspect: 身份条目
Aspect.role: 身份
Aspect.looks: 外貌
Aspect.manner: 举止
Aspect.history: 经历
go: 前往

# What players can do
"You go somewhere. Nobody comes along unless they go or enter too.": "你前往某处。别人不会自动跟来，除非他们也前往或入场。"

# Receipts
"Person.place = *": "{self}在{value}。"
"Person.retired = true": "{self}退出了故事。"
"identity = *": "{who}的{aspect}：{value}"
"contract = true": "{who}与{other}订立了契约。"
"contract = false": "{who}与{other}的契约结束了。"
"Person.goal = *": "你现在的目标：{value}"
