# Messages
thin_air: 稀薄空气
"Five to ten climbers must pitch three camps on a mountain, and some of them are paid to see that they fail.":
  "五到十名登山者要在山上建起三座营地，而其中有人收了钱，专等着他们失败。"
"Now is not the time for that.": "现在不是做这件事的时候。"
"You have been paid to fail.": "你收了钱，要让这次登山失败。"
"You mean to reach the summit.": "你一心想要登顶。"
"This camp needs a team of {team_size}.": "这座营地需要一支 {team_size} 人的小队。"
"{actor.name} names a team.": "{actor.name}提名了一支小队。"
"You would never cut a rope.": "你绝不会割断绳索。"
"You know what is in your own pack.": "你知道自己的背包里有什么。"
"The team sets out, by {tally(aye)} votes to {tally(nay)}.":
  "{tally(aye)} 票对 {tally(nay)} 票，小队出发了。"
"The team is refused, by {tally(nay)} votes to {tally(aye)}.":
  "{tally(nay)} 票对 {tally(aye)} 票，小队被否决了。"
"While you argue, the weather closes in. The saboteurs win.": "你们还在争吵，天气已经变了。内鬼获胜。"
"Every rope holds. Camp {pitched} is pitched.": "每根绳索都牢靠。第 {pitched} 座营地建成了。"
"The loads go down the mountain. Ropes found cut: {tally(nay)}.":
  "物资滚下了山。被割断的绳索：{tally(nay)} 根。"
"The summit is yours. The loyal climbers win.": "登顶成功。忠诚的队员获胜。"
"Too little is left to go on with. The saboteurs win.": "剩下的物资已不够继续攀登。内鬼获胜。"
"Your side: {viewer.side}. Saboteurs among the {count(p in Player)} of you: {saboteurs}.":
  "你的阵营：{viewer.side}。你们 {count(p in Player)} 人中有 {saboteurs} 名内鬼。"
"You know {p.name}'s side: {p.side}.": "你知道{p.name}的阵营：{p.side}。"
"{to_move.name} is to name a team of {team_size}.":
  "轮到{to_move.name}提名一支 {team_size} 人的小队。"
"{to_move.name} is to search a pack.": "轮到{to_move.name}搜查一个背包。"
"On the rope: {p.name}": "小队成员：{p.name}"
"{p.name}'s camps: {p.camps} pitched, {p.falls} lost":
  "{p.name}参与的营地：建成 {p.camps}，失去 {p.falls}"
"Teams refused in a row: {refusals}. At {PATIENCE} the saboteurs win.":
  "已连续否决 {refusals} 支小队。满 {PATIENCE} 支则内鬼获胜。"
"{count(p in Player)} climbers wait at base camp.":
  "{count(p in Player)} 名队员在大本营等候。"
"Pitched {pitched}/{CAMPS} · Lost {lost}/{CAMPS}":
  "建成 {pitched}/{CAMPS} · 失去 {lost}/{CAMPS}"
"Name the team for the next camp. Everyone then votes on it.": "提名去建下一座营地的小队，再由全员表决。"
"Cast your vote.": "这支小队可以出发吗？"
"Haul the load up or, if you are a saboteur, cut it loose in secret.":
  "把物资拉上去；如果你是内鬼，也可以暗中割断绳索。"
"Go through someone's pack. You alone learn which side they are on.":
  "搜查一个人的背包。只有你会得知对方的阵营。"

# Names
Player: "队员"
Player.side: "阵营"
Player.roped: "在小队中"
Player.falls: "参与而失去的营地"
Player.camps: "参与建成的营地"
phase: "阶段"
pitched: "建成的营地"
lost: "失去的营地"
refusals: "连续否决"
searched: "搜查过"
Phase.base_camp: "大本营"
Phase.choosing: "提名"
Phase.debating: "表决"
Phase.climbing: "攀登"
Phase.turned_back: "折返"
Phase.searching: "搜查"
Phase.summit: "登顶"
Side.loyal: "忠诚"
Side.saboteur: "内鬼"
Deed.haul: "拉上物资"
Deed.cut: "割断绳索"
choose_team: "提名小队"
climb: "攀登"
search_pack: "搜查背包"
team: "小队"
choice: "让他们出发吗？"
deed: "你怎么做？"
whose: "搜谁的背包？"

# Receipts
"phase = *": ""
"pitched = *": ""
"lost = *": ""
"refusals = *": ""
"tally = *": ""
"Player.falls = *": ""
"Player.camps = *": ""
"Player.vote = *": ""
"Player.roped = true": "{self}入选小队。"
"Player.roped = false": ""
"Player.side = *": "{self}的阵营是{value}。"
"Player.side = saboteur": "{self}是内鬼。"
"searched = *": "{by_whom}搜查了{whose}的背包。"
