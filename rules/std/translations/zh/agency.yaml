# Refusals and notices
"A result cannot decide for {who.name}. Make this an attempt, and `respond`.":
  "结果回合不能替{who.name}做决定。请改为尝试，并发送 `respond`。"
"In a {turn_mode} turn the player chooses nothing. Stop and ask them.":
  "“{turn_mode}”回合里玩家不做任何选择。请停下来询问玩家。"
"Only an attempt is answered. Give `mode: attempt`, or use `act`.":
  "只有尝试才需要回应。请给出 `mode: attempt`，或改用 `act`。"
"{who.name} has answered in this turn, and that stands. Try again in the next.":
  "{who.name}本回合已经回应过，不能更改。请下一回合再试。"
"Give an `intent` with a surface answer, and with no other.": "表面配合的回应必须给出 `intent`，其他回应不要给。"
"{who.name} made a big move lately. Keep this one small, or wait.":
  "{who.name}刚有过重大行动。这次请做点小事，或再等一等。"
"No player is in {place.name} to see it. Choose a player's place.":
  "{place.name}没有玩家能看到这件事。请选择玩家所在的地点。"
"A {turn_mode} is not rolled for. Give `mode: attempt`.":
  "“{turn_mode}”回合不掷骰。请给出 `mode: attempt`。"
"A retcon gives {who.name} no knowledge, affection or consent. Play that out in a later turn.":
  "追溯不能给{who.name}带来知情、好感或同意。请在之后的回合里演出来。"
"A retcon makes nothing public. Let only the player's character know.":
  "追溯不能让任何事变得众所周知。只让玩家的角色知道即可。"
"A retcon tells no NPC a secret. Play that out in a later turn.": "追溯不能把秘密告诉 NPC。请在之后的回合里演出来。"
"Only an attempt has a `target`. Give `mode: attempt`.":
  "只有尝试才有 `target`。请给出 `mode: attempt`。"
"A `target` is an NPC in the story. Leave it out, and let players answer for themselves.":
  "`target` 必须是故事中的 NPC。请去掉它，玩家的角色由玩家自己回应。"
"An attempt needs an answer. Add `respond` for {attempted}.":
  "尝试必须得到回应。请为 {attempted} 加上 `respond`。"
"A continue turn changes something visible. Add `act` or `happen`, or use `mode: wait`.":
  "继续回合必须带来看得见的变化。请加上 `act` 或 `happen`，或改用 `mode: wait`。"
"{unheard_in_scene()} loses most of a purse without agreeing. Add their `respond` or `act`, or first let them lose a contest.":
  "{unheard_in_scene()} 没有同意，却失去了钱袋里的大半。请加上此人的 `respond` 或 `act`，或先让此人输掉一次对抗。"
"{unheard_anywhere()} is in no scene, and has not agreed to this loss. Add `decide_from_afar`, or `enter` and `respond`. A theft takes a contest in the turn before.":
  "{unheard_anywhere()} 不在场，也没有同意这笔损失。请加上 `decide_from_afar`，或 `enter` 和 `respond`。偷窃需要在上一回合先赢得一次对抗。"
"{who} only seems to go along. They mean to: {true_intent(who)}":
  "{who} 只是表面配合，真正的打算是：{true_intent(who)}"
"{who} takes no significant action for {resting_until(who) - turns_played} more turns.":
  "{who} 在接下来 {resting_until(who) - turns_played} 个回合内不能有重大行动。"

# Names
Mode: 回合类型
Mode.result: 结果
Mode.attempt: 尝试
Mode.continue: 继续
Mode.wait: 等待
Mode.retcon: 追溯
Response: 回应
Response.refuse: 拒绝
Response.negotiate: 商量
Response.partial: 部分接受
Response.surface: 表面
Response.genuine: 真心接受
turn_mode: 回合类型
