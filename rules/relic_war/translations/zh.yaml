# Refusals
"This game has no intimate scenes. Take the story another way.": "本游戏没有亲密场景。请让故事换个方向。"
"{who.name} is one of the living. Choose a champion.": "{who.name}是活人。请选择一位斗士。"
"The lamp of {who.name} is out. They have no more part in the war.":
  "{who.name}的灯已经灭了，不再参与这场争夺。"
"That cannot be done in a {turn_mode} turn. Give `mode: attempt`.":
  "“{turn_mode}”回合里不能这样做。请使用 `mode: attempt`。"
"Only {champion.name}'s player can answer to that name. Ask them.":
  "只有{champion.name}的玩家才能应这个名字。请询问该玩家。"
"{caller.name} has not learned the true name of {champion.name}.":
  "{caller.name}还不知道{champion.name}的真名。"
"A champion needs a `true_name`, a `trump`, and some other `name` to go by.":
  "斗士必须有 `true_name` 和 `trump`，对外的 `name` 不能就是真名。"
"{who.name} cannot leave the story while their lamp burns.": "灯还亮着，{who.name}就不能退出故事。"
"{summoner.name} is not the summoner of {champion.name}.":
  "{summoner.name}不是{champion.name}的召唤者。"
"{who.name} has a contract already, and can hold only one.": "{who.name}已有契约，而每人只能有一份。"
"A contract joins one of the living and one champion whose lamp still burns.":
  "契约的一方必须是活人，另一方必须是灯还亮着的斗士。"
"{who.name} cannot leave while {other.name} has a command left.":
  "只要{other.name}还剩一道命令，{who.name}就不能离开。"
"{to.name} is an NPC. Use `seal_contract`.": "{to.name}是 NPC。请使用 `seal_contract`。"
"{other.name} has not offered you a contract. Ask them first.":
  "{other.name}还没有向你提出契约。先问问对方吧。"
"You have no contract with {other.name}.": "你与{other.name}之间没有契约。"
"{who.name} has room for only {MOST_MANA - who.mana} more breath.":
  "{who.name}最多只能再容纳 {MOST_MANA - who.mana} 点气息。"
"That takes {amount} breath, and {who.name} has {who.mana}.":
  "这需要 {amount} 点气息，而{who.name}只有 {who.mana} 点。"
"{champion.name} is not hurt.": "{champion.name}没有受伤。"
"Only the living can drink bottled breath.": "只有活人才能饮用瓶装气息。"
"Nobody sells breath in {actor.place.name}.": "{actor.place.name}没有人卖气息。"
"{purse.name} is not yours. Pay from a purse of your own.": "{purse.name}不是你的。请用自己的钱袋付款。"
"{summoner.name} has undone all three knots, and can only ask.":
  "{summoner.name}的三个绳结都已解开，如今只能开口相求。"
"{champion.name} is here already. Keep the knot.": "{champion.name}就在身边。留着绳结吧。"
"A command forbids {who.name} to start a fight. They may still defend themselves.":
  "有命令在身，{who.name}不能先动手，但仍可自卫。"
"{who.name} has had their chance in this turn.": "{who.name}本回合已经出过手了。"
"A player's champion never fights off screen. Bring the fight to the player.":
  "玩家一方的斗士不会在幕后交战。请把战斗带到玩家面前。"
"One of them is in the scene. Use `npc_attacks`.": "其中一方正在场上。请使用 `npc_attacks`。"
"This fight could put out a lamp. Give the players a chance to be there.": "这一战可能让灯熄灭。请给玩家到场的机会。"
"Give a `cause`, and a `sign` that does not show it.": "请给出 `cause`，以及不会泄露它的 `sign`。"
"The sea is back, and the war is over.": "海水已经回来，争夺结束了。"
"The Plumb hangs true only at slack water, in {slack_at - clock} minutes.":
  "定潮锤只有平潮时才挂得稳，还要等 {slack_at - clock} 分钟。"
"{claimant.name} must be holding the Plumb.": "{claimant.name}手里必须拿着定潮锤。"
"There is no hook for the Plumb in {claimant.place.name}.":
  "{claimant.place.name}没有挂定潮锤的钩子。"
"The lamp of {claimant.name} is out. They have no more part in the war.":
  "{claimant.name}的灯已经灭了，不再参与这场争夺。"
"{c.name} bars the way. They must stand aside, rest or fall.": "{c.name}拦着路，除非其让路、安息或被打散。"
"The sea is still owed, and the Plumb will not hang still. Choose a ward.":
  "欠海的账还没清，定潮锤摆个不停。请选择一个街区。"
"The sea cannot take {drown.name}. Choose one of the low wards.":
  "海淹不到{drown.name}。请选择一个低处的街区。"
"The war does not end off screen. Bring a player to the hook, or let the sea come.":
  "争夺不能在幕后结束。请让玩家来到铁钩前，否则就任由海水归来。"
"The Plumb cannot be destroyed. Use `pass_item` to leave it somewhere.":
  "定潮锤无法毁掉。请用 `pass_item` 把它留在某处。"

# Status lines
"Lamp of {c.name}: {c.vigour} of {FULL_VIGOUR}":
  "{c.name}的灯火：{c.vigour}/{FULL_VIGOUR}"
"{c.name} is {c.nature}.": "{c.name}{c.nature}。"
"Your champion: {c.name}, with {c.mana} breath": "你的斗士：{c.name}，气息 {c.mana}"
"Your summoner: {s.name}, with {commands(s)} knots left":
  "你的召唤者：{s.name}，还剩 {commands(s)} 个绳结"
"{who.name} holds out a cord to you.": "{who.name}向你递来一根绳子。"
"The sea comes back at {hour_of(flood_at)}:{flood_at % HOUR / 10}{flood_at % 10}.":
  "海水将在 {hour_of(flood_at)}:{flood_at % HOUR / 10}{flood_at % 10} 回来。"
"Your breath: {viewer.mana} of {MOST_MANA}": "你的气息：{viewer.mana}/{MOST_MANA}"
"Breath is sold here, at {MANA_PRICE} coins a bottle.": "这里出售气息，每瓶 {MANA_PRICE} 枚钱。"
"Knots left: {commands(viewer)} of {COMMANDS}":
  "剩余绳结：{commands(viewer)}/{COMMANDS}"
"{c.name} is commanded to strike.": "{c.name}奉命出击。"
"{c.name} is commanded to start no fight.": "{c.name}奉命不得动手。"
"The Plumb can be hung on day {day_of(slack_at)}, from {hour_of(slack_at)}:{slack_at % HOUR / 10}{slack_at % 10}.":
  "第 {day_of(slack_at)} 天 {hour_of(slack_at)}:{slack_at % HOUR / 10}{slack_at % 10} 起才能挂定潮锤。"
"Hang the Plumb now. The sea returns at {hour_of(flood_at)}:{flood_at % HOUR / 10}{flood_at % 10}.":
  "现在就挂定潮锤。海水将在 {hour_of(flood_at)}:{flood_at % HOUR / 10}{flood_at % 10} 回来。"
"At stake: {p.name}": "可能被淹：{p.name}"
"Under the sea: {p.name}": "已沉入海中：{p.name}"
"{victor.name} hung the Plumb.": "{victor.name}挂上了定潮锤。"

# For the game master
"{c} is {c.nature}. Give them last words, then `retire` them.":
  "{c} {c.nature}。让其留下遗言，再用 `retire` 退场。"
"The lamp of {c} is out. Ask their player whether to watch the end, or go straight to an epilogue.":
  "{c} 的灯灭了。问问玩家是想看到最后，还是直接进入尾声。"
"{who}: {who.age}, {who.gender}. {identity(who, role)}": "{who}：{who.age} 岁，{who.gender}。{identity(who, role)}"
"Champion {c}: vigour {c.vigour}, mana {c.mana}.":
  "斗士 {c}：灯火 {c.vigour}，气息 {c.mana}。"
"{who} has offered {to} a contract.": "{who} 向 {to} 提出了契约。"
"{s} holds {c}: commands {commands(s)}, mana {s.mana}.":
  "{s} 牵着 {c}：命令 {commands(s)}，气息 {s.mana}。"
"{s} has no command left, so {c} stays only if they wish to. Their trust is {trust(c, s)}.":
  "{s} 的命令已用尽，{c} 去留全凭己意。其信任为 {trust(c, s)}。"
"{c} is commanded to strike, and has yet to.": "{c} 奉命出击，尚未动手。"
"{c} may attack again in {held_until(c) - clock} min.":
  "{c} 再过 {held_until(c) - clock} 分钟才能攻击。"
"{c} has shown their trump. It is a clue to who they were: let someone notice, with `suspect`.":
  "{c} 亮出了绝技，这是其身份的线索：用 `suspect` 让某人有所察觉。"
"The lamp of {c} is guttering. One more blow ends them, and their true name would lay them to rest.":
  "{c} 的灯快灭了。再挨一击就会被打散，而叫出真名能让其安息。"
"The war is over: {tide}. Show what became of each ward and each person.":
  "争夺已结束：{tide}。请交代每个街区和每个人的结局。"
"Slack water in {slack_at - clock} min. Only then can the relic be hung.":
  "{slack_at - clock} 分钟后平潮，届时才能挂上圣物。"
"The sea returns in {flood_at - clock} min, and takes every ward at stake.":
  "{flood_at - clock} 分钟后海水归来，带走所有低处的街区。"
"The relic, {i}, is with {i.holder}.": "圣物 {i} 在 {i.holder} 手里。"
"The relic, {i}, lies in {i.place}.": "圣物 {i} 在 {i.place}。"
"{c} stands aside for {c.yields_to}.": "{c} 为 {c.yields_to} 让路。"

# The game, and what players can do
"Every nineteen years the sea leaves Sallowmouth, and some of its drowned walk home. Bind one as your champion, be\none, or stand between them. Whoever hangs the Plumb before the tide returns chooses which ward goes under.":
  "每隔十九年，海水退出柳口城，几位溺亡者便会走回家来。你可以与其中一位结约，可以成为其中一位，也可以置身其间。谁在潮水归来前挂上定潮锤，谁就能决定哪个街区沉入海底。"
"You call a champion by the true name that you have learned, and everyone hears it. One who has no contract, or is\ndown to their last vigour, goes to rest.":
  "你当众叫出已经得知的斗士真名。对方若没有契约，或只剩最后一点灯火，就会安息。"
"As a champion, you give your true name to everyone and go to rest. It ends your part in the war.":
  "身为斗士，你向众人说出真名，就此安息，不再参与争夺。"
"You accept a contract from someone who is with you and has offered one.": "你接受身边某人提出的契约。"
"You end your contract. A champion can do so only once their summoner has no command left.":
  "你解除契约。斗士要等召唤者的命令用尽才能这样做。"
"You lend your champion some of your mana, at any distance.": "你把一些气息借给自己的斗士，不论相隔多远。"
"You buy bottled mana where it is sold, at 15 coins each. It is no use to a champion until a summoner lends it.":
  "你在出售处购买瓶装气息，每瓶 15 枚钱。要由召唤者借出，斗士才用得上。"
"As a champion, you spend 3 mana to regain 1 vigour.": "身为斗士，你花 3 点气息恢复 1 点灯火。"
"You spend one of your three commands, which your champion cannot refuse. It never comes back.":
  "你用掉三道命令之一，斗士无法违抗。用掉的命令不会恢复。"
"As a champion, you attack another who is with you, for 1 mana.": "身为斗士，你花 1 点气息攻击身边的另一位斗士。"
"As a champion, you let someone who is with you pass to the hook.": "身为斗士，你为身边的某人让开通往铁钩的路。"
"You hang the Plumb on its hook at slack water, and end the war.": "你在平潮时把定潮锤挂上铁钩，结束这场争夺。"

# Names
relic_war: 定潮锤之争
Person.nature: 身份
Person.vigour: 灯火
Person.mana: 气息
Person.yields_to: 让路给
Place.sells_mana: 出售气息
Place.has_hook: 有铁钩
Place.at_stake: 可能被淹
Place.drowned: 已沉没
Item.is_relic: 圣物
Slot.hidden_power: 绝技
Nature: 身份
Nature.mortal: 活人
Nature.risen: 归来者
Nature.fallen: 已被打散
Nature.at_rest: 已安息
Order: 命令
Order.come: 来
Order.rise: 起
Order.strike: 击
Order.hold: 止
Tide: 潮汐
Tide.ebb: 退潮
Tide.slack: 平潮
Tide.settled: 海水已归
Tide.flood: 洪水
offered: 契约邀请
commands: 剩余绳结
driven: 奉命出击
held_until: 禁战至
quarry: 攻击目标
tide: 潮汐
slack_at: ""
flood_at: ""
victor: 胜者
reckoned_day: ""
for_newcomers: ""
call_name: 叫出真名
go_to_rest: 安息
accept_contract: 接受契约
break_contract: 解除契约
lend_mana: 借出气息
buy_mana: 购买气息
mend: 疗伤
command: 下令
attack: 攻击
stand_aside: 让路
hang_relic: 挂上定潮锤

# Receipts
"Person.mana = *": "{self}的气息：{value}。"
"Person.vigour = *": "{self}的灯火现在是 {value}。"
"Person.vigour = 0": ""
"Person.nature = fallen": "{self}被打散了。"
"Person.nature = at_rest": "{self}安息了。"
"Person.yields_to = *": "{self}为{value}让路。"
"Person.yields_to = none": "{self}不再让路。"
"Place.drowned = true": "海带走了{self}。"
"offered = true": "{who}把绳子递向{to}。"
"offered = false": ""
"commands = *": "{who}还剩 {value} 个绳结。"
"driven = true": "{champion}奉命出击。"
"driven = false": ""
"held_until = *": "{champion}奉命一天之内不得动手。"
"quarry = *": ""
"tide = slack": "平潮了，可以挂定潮锤了。"
"tide = settled": "争夺结束了。"
"tide = flood": "没有人挂上定潮锤，海水回来了。"
"victor = *": "{value}挂上了定潮锤。"
