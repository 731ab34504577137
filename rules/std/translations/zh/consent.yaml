# Refusals and notices
"Every character in this game is 18 or older. Leave this one out of the story.":
  "本游戏的所有角色都必须年满 18 岁。请不要让这个角色进入故事。"
"An intimate scene is open. Send `end_intimacy` first.": "已有一个亲密场景。请先发送 `end_intimacy`。"
"Name everyone who would take part: two or more.": "请列出所有参与者：至少两人。"
"{who.name} is not awake and sober. Take the story another way.": "{who.name}此刻并不清醒。请让故事换个方向。"
"{who.name} has not said yes. Take the story another way.": "{who.name}没有答应。请让故事换个方向。"
"{who.name} and {other.name} are not together. One must enter first.":
  "{who.name}和{other.name}不在一起。其中一人必须先入场。"
"{who.name} is under leverage, or was in this turn, so cannot consent. Leave intimacy out.":
  "{who.name}被人握着把柄，或本回合才刚摆脱，因此无法同意。请不要写亲密内容。"
"{who.name} was just overpowered, so cannot consent. Leave intimacy out.":
  "{who.name}刚被制服，因此无法同意。请不要写亲密内容。"
"No intimate scene names {who.name}. It starts with `propose_intimacy`.":
  "没有哪个亲密场景包括{who.name}。请从 `propose_intimacy` 开始。"
"Consent is never given in the past. Play that out in a later turn.": "同意不能追溯到过去。请在之后的回合里演出来。"
"{who.name} is only going along with things. That is not consent until they `respond` sincerely.":
  "{who.name}只是表面配合。在真心 `respond` 之前，这不算同意。"
"Silence is not consent. {who.name} must first `respond` or `act` in this turn.":
  "沉默不是同意。{who.name}必须先在本回合 `respond` 或 `act`。"
"No intimate scene is open. It starts with `propose_intimacy`.":
  "现在没有亲密场景。请从 `propose_intimacy` 开始。"
"{who.name} has not consented. Ask a player; an NPC consents anew each turn.":
  "{who.name}还没有同意。玩家要亲自询问；NPC 每回合都要重新同意。"
"An intimate scene goes one step in a turn. Stop here.": "亲密场景每回合只推进一步。请到此为止。"
"An intimate turn needs `be_intimate`, and everyone's consent. Otherwise leave the intimacy out.":
  "亲密的回合需要 `be_intimate` 和每个人的同意。否则请不要写亲密内容。"
"Intimacy and coercion never share a turn. Leave the intimacy out.": "亲密与胁迫不能出现在同一回合。请不要写亲密内容。"
"Intimacy is proposed, and {who} has not consented. Ask their player, and stop.":
  "有人提出了亲密的邀请，而 {who} 还没有同意。请询问这位玩家，然后停下。"
"For the intimate scene (step {intimate_step}) to go on, {who} must `respond` or `act`, then `npc_consents`.":
  "要让亲密场景（第 {intimate_step} 步）继续，{who} 必须先 `respond` 或 `act`，再 `npc_consents`。"
"Intimacy is proposed. Nothing happens unless you consent.": "有一个亲密的邀请。除非你同意，否则什么都不会发生。"
"You have consented to this scene. You can withdraw at any moment.": "你已同意这个场景。你随时可以撤回。"
"The intimate scene has ended.": "亲密场景已经结束。"

# Names
participant: 参与者
intimate_step: 亲密进展
player_consent: 玩家的同意
npc_consent: NPC的同意
consent: 同意
withdraw: 撤回

# What players can do
"You consent to the intimate scene that was proposed. You can withdraw at any moment.":
  "你同意这个亲密场景。你随时可以撤回。"
"You say no, or take your consent back. The scene ends at once.": "你拒绝，或撤回同意。场景立即结束。"

# Receipts
"participant = true": "有人提出了亲密的邀请，需要{who}同意。"
"participant = false": ""
"intimate_step = *": ""
"player_consent = true": "{who}同意了。"
"player_consent = false": ""
