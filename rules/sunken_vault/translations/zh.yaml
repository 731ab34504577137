# Refusals
"This game has no intimate scenes. Take the story another way.": "本游戏没有亲密场景。请让故事换个方向。"
"Your delve is over. Wait in the boat for the others.": 你的探宝已经结束。请在船上等其他人。
"Not all of the crew are here. Tell one who is, or wait until you meet again.":
  船员没有到齐。请告诉在场的某个人，或等会合之后再说。
"Coins pass from hand to hand. Pay from your own purse, to someone who is with you.":
  钱要当面交。请用你自己的钱袋，付给身边的人。
"Only an engineer can work the pump.": 只有机匠会用水泵。
"There is no pump above water here.": 这里没有露出水面的水泵。
"The pump has given all that it had.": 水泵已经再也转不动了。
"No passage leads from {from.name} to {to.name}. Go one chamber at a time.":
  "{from.name}和{to.name}之间没有通道。请一间一间地走。"
"{place.name} is sealed. It opens to someone who knows all three verses.": "{place.name}还封着。知道全部三句祷词的人才能打开。"
"{chamber.name} stands open already.": "{chamber.name}已经开着了。"
"You lack the {verse} verse. Find it, or meet someone who will share it.": "你还缺{verse}之句。去找到它，或者去见愿意告诉你的人。"
"Choose two chambers with no passage between them.": 请选两个之间还没有通道的房间。
"There is no treasure here.": 这里没有财宝。
"{who.name} can carry no more.": "{who.name}再也背不动了。"
"You carry only {who.haul} crowns.": 你身上只有 {who.haul} 克朗。
"You must be in {boat.name} for that.": 这件事要回到{boat.name}上才能做。
"The chest has been counted.": 公箱已经清点过了。
"Nothing is shared until everyone has finished.": 所有人都收工之后才能分钱。
"You have had your share.": 你已经领过自己那一份了。
"{purse.name} is not yours. Name a purse of your own.": "{purse.name}不是你的。请指定你自己的钱袋。"

# Status and footer
"You are under water, with air for {viewer.air_until - clock} min.": 你在水下，空气还够 {viewer.air_until - clock} 分钟。
"This chamber floods in {minutes_until(viewer.place.floods_at)} min.":
  这里将在 {minutes_until(viewer.place.floods_at)} 分钟后被淹没。
"Water at mark {water}": 水位 {water} 格
"Way on: {to.name}, dry for {minutes_until(to.floods_at)} min": 通往：{to.name}，{minutes_until(to.floods_at)} 分钟后淹没
"Way on: {to.name}, flooded": 通往：{to.name}，已淹没
"You have the {verse} verse.": 你已经知道{verse}之句。
"Way out: {boat.name}": 出口：{boat.name}
"Sealed: {chamber.name}": 封闭：{chamber.name}
"Your haul: {viewer.haul} of {capacity(viewer)} crowns": 你的背囊：{viewer.haul} 克朗，最多 {capacity(viewer)}
"Treasure here: {viewer.place.hoard} crowns": 这里的财宝：{viewer.place.hoard} 克朗
"The crew needs {charter} crowns in the chest.": 公箱里需要凑够 {charter} 克朗。
"The chest holds {chest} crowns.": 公箱里有 {chest} 克朗。
"The venture is {venture}. Each share is {quarter} crowns.": 这一趟{venture}。每人分得 {quarter} 克朗。
"Your own aim: {viewer.goal}": 你自己的打算：{viewer.goal}

# For the game master
"{who} is under water, with air for {who.air_until - clock} min. Ask their player before anyone else acts.":
  "{who} 在水下，空气还够 {who.air_until - clock} 分钟。请先问这位玩家，再让别人行动。"
"{place} floods in {minutes_until(place.floods_at)} min.": "{place} 将在 {minutes_until(place.floods_at)} 分钟后被淹没。"
"The venture is {venture}. Let each player `draw_share` and settle their own affairs, then end the story.":
  这一趟{venture}。让每位玩家 `draw_share` 并了结自己的事，然后结束故事。
"{from} leads to {to}.": "{from} 通往 {to}。"
"{chamber} is sealed.": "{chamber} 还封着。"
"{who} has the {verse} verse.": "{who} 知道{verse}之句。"
"{chamber.hoard} crowns lie in {chamber}.": "{chamber} 有 {chamber.hoard} 克朗。"
"The chest holds {chest}, and the charter costs {charter}.": 公箱里有 {chest}，船钱是 {charter}。
"{who}: {who.craft}, {who.standing}, carries {who.haul} of {capacity(who)}.":
  "{who}：{who.craft}，{who.standing}，背着 {who.haul}，最多 {capacity(who)}。"

# Names
sunken_vault: 沉没的宝库
Place.floods_at: ""
Place.has_pump: 有水泵
Place.sealed: 封闭
Place.hoard: 财宝
Person.craft: 手艺
Person.standing: 状况
Person.air_until: 空气用尽的时刻
Person.haul: 背囊
Fact.verse: 祷词
tide_turns: 涨潮时刻
water: 水位
pump_spells: 水泵剩余次数
passage: 通道
boat: 船
venture: 这一趟
charter: 船钱
chest: 公箱
quarter: 每人所得
Craft: 手艺
Craft.diver: 潜水员
Craft.porter: 脚夫
Craft.engineer: 机匠
Craft.scholar: 学者
Standing: 状况
Standing.delving: 探宝中
Standing.finished: 已收工
Standing.swept: 被海水冲出
Standing.paid: 已分钱
Verse: 祷词
Verse.salt: 盐
Verse.bell: 钟
Verse.lamp: 灯
Venture: 这一趟
Venture.afoot: 还在进行
Venture.won: 成功了
Venture.lost: 失败了
pump: 抽水
search: 搜索
unseal: 解封
loot: 取宝
set_down: 放下财宝
stow: 交入公箱
finish: 收工
draw_share: 领钱

# What players can do
"Four salvagers have one tide to open a sealed vault, and must split up to do it. They share only what they choose to.":
  四名打捞者只有一次退潮的时间来打开封闭的宝库，非分头行动不可。分享什么，由各人自己决定。
"You work the pump, and win everyone five minutes. Only the engineer can.": 你摇动水泵，为大家争取五分钟。只有机匠做得到。
"You search this chamber. The clues and hidden things that you find are yours alone, until you `share` or `give` them.":
  你搜索这个房间。找到的线索和藏起来的东西只归你，除非你告诉别人或交给别人。
"You recite the three verses at the door of a sealed chamber. Unless you are the scholar, the flood comes sooner.":
  你在封门前念出三句祷词。除非你是学者，否则潮水会提前。
"You gather up to a hundred crowns from this chamber's hoard.": 你从这里的财宝中取走至多一百克朗。
"You put some of your haul down, for anyone to gather.": 你放下一部分财宝，谁都可以来取。
"You put some of your haul in the crew's chest, and cannot have it back. Those aboard see how much.":
  你把一部分财宝交入公箱，不能再取回。船上的人都看得见数目。
"You are done with the vault, and keep what you have not stowed. The boat casts off when everyone is done.":
  你就此收工，没交出的归你自己。所有人都收工后就开船。
"After casting off, you put your quarter of the chest in your purse, with whatever you kept back.":
  开船之后，你把自己的那一份连同私下留的，一起装进钱袋。

# Receipts
"water = *": 水涨到了第 {value} 格。
"tide_turns = *": 涨潮的快慢变了。
"pump_spells = *": 水泵还能用 {value} 次。
"Person.air_until = *": "{self}在水下。"
"Person.air_until = none": ""
"Person.standing = delving": ""
"Person.standing = finished": "{self}收工了。"
"Person.standing = swept": "{self}被海水冲了出来。"
"Person.standing = paid": "{self}领了自己的那一份。"
"{actor.name} promises: {text}": "{actor.name}许诺：{text}"
"{actor.name} breaks the seal of {chamber.name}.": "{actor.name}解开了{chamber.name}的封印。"
Person.place vanishes: "{self}已不在你身边。"
"Place.sealed = true": "{self}还封着。"
"Place.sealed = false": "{self}的门开着。"
"passage = true": "{from}和{to}之间打通了。"
"Place.hoard = *": "{self}的财宝：{value} 克朗"
"Place.hoard = 0": "{self}已经没有可拿的了。"
"Person.haul = 0": "你身上没有财宝了。"
"You find nothing new.": "你没有新的发现。"
"Person.haul = *": 你的背囊：{value} 克朗
"chest = *": 公箱里有 {value} 克朗。
"venture = won": 船开了，船钱付清了。
"venture = lost": 船开了，可公箱里的钱不够，船保不住了。
"quarter = *": 每人分得 {value} 克朗。
