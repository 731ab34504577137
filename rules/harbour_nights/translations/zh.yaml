# Refusals
"The votes have been counted, and the result stands.": 票已经点完，结果不能更改。
"{who.name} has no vote.": "{who.name}没有投票权。"
"A vote is no part of an intimate scene. Leave it for another time.": 亲密的时候不谈选票。请改天再说。
"This takes a player who has taken a side. Ask them where they stand.": 玩家得先表明立场。请问问玩家站哪一边。
"{who.name} has not agreed. A pledge follows a genuine or surface `respond` in this turn.":
  "{who.name}还没有答应。本回合须先有 genuine 或 surface 的 `respond`，才能表态。"
"A hold over {who.name} buys only words. Make the answer `surface`.":
  "拿把柄压{who.name}，只能换来口头答应。请把回应改为 `surface`。"
"{who.name} needs more reason to trust {asker.name}. Choose another answer.":
  "{who.name}对{asker.name}还没信到这个份上。请换一种回应。"
"{who.name} has weighed that already. It would take something new.": "这件事{who.name}已经掂量过了，得有新的理由才行。"
"One question at a time. Wait for the ballot.": 一次只议一件事。请等投票结束。
"That is {teller.name}'s own secret. It takes trust and `open_up`, or a hold over them.":
  "这是{teller.name}自己的秘密。要么赢得信任后用 `open_up`，要么握有对方的把柄。"
"That is no secret of {who.name}'s. Use `tell`.": "这不是{who.name}的秘密。请用 `tell`。"
"{to.name} has been trusted with that before.": "这件事早就对{to.name}交过底了。"
"{who.name} does not trust {to.name} that far yet. Let them change the subject.":
  "{who.name}还不肯对{to.name}交这个底。请让其岔开话题。"
"{to.name} is keeping no such confidence for {who.name}.": "{to.name}并没有在替{who.name}保守这个秘密。"
"Everyone knows that already.": 这件事早已人尽皆知。
"You have nothing of that kind to own up to with {to.name}.": "在这件事上，你没有什么要向{to.name}坦白的。"

# Notices for the game master
"{word} is a promise by {word.promiser}. Send `resolve` as soon as it is kept, or it will cost their good name.":
  "{word} 是 {word.promiser} 许下的诺言。一兑现就发送 `resolve`，否则会坏了口碑。"
"{who}: {who.age}, {who.gender}. {identity(who, role)}": "{who}：{who.age} 岁，{who.gender}。{identity(who, role)}"
"Good name of {who}: {good_name(who)}": "{who} 的口碑：{good_name(who)}"
"The ballot is close. Stop any skip short of it, so that the player can be there.":
  快投票了。跳过时间要停在投票之前，好让玩家到场。
"The question was {verdict}, {ayes} to {nays}. Show what it costs each of them, then end or send `put_question`.":
  "议案{verdict}，{ayes} 票对 {nays} 票。请写出各人为此付出的代价，然后收尾，或发送 `put_question`。"
"Ballot in {minutes_to_ballot()} min: {question}": "{minutes_to_ballot()} 分钟后投票：{question}"
"{who} says {pledge(who)}, will vote {leaning(who)}.": "{who} 嘴上：{pledge(who)}，票上：{leaning(who)}。"
"{fact.secret_of} trusts {to} enough to `open_up` about {fact}, given a quiet moment.":
  "{fact.secret_of} 已经足够信任 {to}，找个安静的时候就可以用 `open_up` 说出 {fact}。"
"{fact.secret_of} hides {fact}: {fact.text}": "{fact.secret_of} 瞒着 {fact}：{fact.text}"
"{who} repeated {fact}, the secret of {fact.secret_of}: {confidence(who, fact)}.":
  "{who} 把 {fact.secret_of} 的秘密 {fact} 说了出去：{confidence(who, fact)}。"
"The harbour is going to bed. Bring the scene to rest, and ask whether the player sleeps.":
  港口要睡了。请让这场戏缓下来，问问玩家是否去休息。

# Status
"Your good name: {good_name(viewer)} (from -3 to 3)": "你的口碑：{good_name(viewer)}（-3 到 3）"
"Ballot on day {day_of(ballot_at)} at {hour_of(ballot_at)}:{ballot_at % HOUR / 10}{ballot_at % 10}: {question}":
  "第 {day_of(ballot_at)} 天 {hour_of(ballot_at)}:{ballot_at % HOUR / 10}{ballot_at % 10} 投票：{question}"
"The question was {verdict}, {ayes} to {nays}: {question}": "议案{verdict}，{ayes} 票对 {nays} 票：{question}"
"{who.name} says {pledge(who)}.": "{who.name}表示{pledge(who)}。"
"Told in confidence, and repeating it will cost you: {fact.text}": "别人托付的秘密，说出去是有代价的：{fact.text}"
"You repeated {fact.secret_of.name}'s secret. You can still own up before word gets back.":
  "你把{fact.secret_of.name}的秘密说了出去。趁话还没传回去，坦白还来得及。"

# Names. One that is "" is bookkeeping, and is left out of receipts and `status`.
harbour_nights: 港湾夜话
good_name: 口碑
talked_over: ""
Person.has_vote: 有投票权
question: 议案
ballot_at: ""
verdict: 投票结果
ayes: 赞成票
nays: 反对票
pledge: 表态
Fact.secret_of: ""
confidence: 托付
Side: 立场
Side.aye: 赞成
Side.nay: 反对
Verdict: 投票结果
Verdict.undecided: 尚未表决
Verdict.carried: 获得通过
Verdict.defeated: 未获通过
Confidence: 托付
Confidence.not_given: 未曾托付
Confidence.kept: 守口如瓶
Confidence.released: 获准说出
Confidence.broken: 已经说漏
Confidence.confessed: 已经坦白
Confidence.found_out: 已被发觉
take_side: 表态
speak_out: 当众说出
confess: 坦白

# The guide
? |-
  A few nights in a harbour town, among adults who all know each other. A question goes to a secret ballot, and
  everyone with a vote has something to hide. Win them over, keep their confidences or spend them, and fall in love if
  you both care to.
: 港口小镇的几个夜晚，一群抬头不见低头见的成年人。一件大事即将付诸无记名投票，而手里有票的人各有心事。去争取他们吧；别人托付的秘密，可以守住，也可以用掉；若是两厢情愿，也不妨谈一场恋爱。
"You say openly where you stand on the question. That is your vote, and you may change it until the ballot.":
  你公开表明自己的立场。这就是你的一票，投票之前都可以改。
"You tell the whole harbour something that you know. If it was a confidence, its owner hears at once.":
  你把知道的事当众说出来。如果那是别人托付的秘密，对方立刻就会知道。
? |-
  You own up to someone that you repeated their secret, before they hear it elsewhere. It costs some of their trust,
  but neither your good name nor their vote.
: 趁对方还没从别处听说，你主动承认泄露了秘密。对方会少信你几分，但你的口碑和对方那一票都保得住。

# Receipts
"good_name = *": "{who}的口碑变为 {value}。"
"pledge = aye": "{who}表示赞成。"
"pledge = nay": "{who}表示反对。"
"pledge = none": ""
"question = *": "港口又有了新的争执：{value}"
"verdict = carried": 票点完了，议案获得通过。
"verdict = defeated": 票点完了，议案未获通过。
"verdict = undecided": ""
"ayes = *": "赞成：{value} 票"
"nays = *": "反对：{value} 票"
"confidence = kept": 这话只说给你一个人听。
"confidence = released": "对方允许你说出去了：{fact}"
"confidence = broken": 你泄露了别人托付的秘密。这话迟早会传回去。
"confidence = confessed": 你坦白了。
"confidence = found_out": "话传回去了，对方知道是你说的：{fact}"
