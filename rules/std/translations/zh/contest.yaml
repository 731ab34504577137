# Refusals and notices
"Say first what this costs {who.name} if it goes badly.": "请先说明如果不顺利，{who.name}要付出什么代价。"
"{who.name} has had a contest in this turn. Its result stands: narrate it.":
  "{who.name}本回合已经判定过一次。结果不能更改，请照此叙述。"
"State two different outcomes first.": "请先写明两种不同的结果。"
"{who.name} can get no better at {skill}. Choose another skill.":
  "{who.name}的{skill}已经到顶。请选择别的能力。"
"The result of {who}'s contest: {ruling(who)}. Narrate just that.":
  "{who} 的判定结果是“{ruling(who)}”。请照此叙述。"
"It cost {who}: {cost_paid(who)}": "{who} 付出的代价：{cost_paid(who)}"
"{who} was beaten, and can be forced in the next turn only.":
  "{who} 落败了，只有下一回合可以对其施加强制。强行带走玩家或夺走其财物属于胁迫，边界可以将其排除。"
"{who}: {skill} {rank(who, skill)}": "{who}：{skill} {rank(who, skill)}"
"Rank in {skill}: {rank(viewer, skill)}": "{skill}等级：{rank(viewer, skill)}"

# Names
rank: 等级
ruling: 判定结果
cost_paid: 代价
Skill: 能力
Skill.might: 力量
Skill.finesse: 灵巧
Skill.wits: 机智
Skill.presence: 气场
Band: 判定结果
Band.disaster: 大失败
Band.failure: 失败
Band.costly: 有代价的成功
Band.success: 成功
Band.triumph: 大成功

# Receipts
"rank = *": "你的{skill}等级现在是 {value}。"
"You fail, and badly.": "你失败了，而且败得很惨。"
"You fail.": "你失败了。"
"You succeed, at a price.": "你成功了，但付出了代价。"
"You succeed.": "你成功了。"
"You succeed brilliantly.": "你大获成功。"
"You get the better of them.": "你占了上风。"
"They get the better of you, at a price.": "对方占了上风，但也付出了代价。"
"They get the better of you.": "对方占了上风。"
