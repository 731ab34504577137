# Refusals and notices
"Trust moves at most {TRUST_PER_TURN} in a turn. Leave the rest for later.":
  "信任每回合最多变化 {TRUST_PER_TURN}。其余的请留到以后。"
"{a.name} and {b.name} are {stage(a, b)}. Choose a stage next to that.":
  "{a.name}和{b.name}目前是“{stage(a, b)}”。请选择相邻的阶段。"
"A relationship moves one step in a turn. Wait.": "关系每回合只能变化一步。请再等一等。"
"People change slowly. Send `belie_trait` in {EVIDENCE_NEEDED} different turns first.":
  "人是慢慢改变的。请先在 {EVIDENCE_NEEDED} 个不同的回合里发送 `belie_trait`。"
"{holder.name} has no hold over {over.name}. Leave this event out.":
  "{holder.name}手里没有{over.name}的把柄。请去掉这个事件。"
"{who} to {toward}: {stage(who, toward)}, trust {trust(who, toward)}, tension {tension(who, toward)}. {impression(who, toward)}":
  "{who} 对 {toward}：{stage(who, toward)}，信任 {trust(who, toward)}，紧张 {tension(who, toward)}。{impression(who, toward)}"
"{who} speaks in their {speaking_in(who)} voice: {voice(who, speaking_in(who))}":
  "{who} 正用{speaking_in(who)}的语气说话：{voice(who, speaking_in(who))}"
"Trait {t} of {t.who}, belied {t.evidence} times: {t.text}":
  "{t.who} 的特质 {t}，已被违背 {t.evidence} 次：{t.text}"
"{holder} has leverage over {over}: {leverage(holder, over)}":
  "{holder} 握有 {over} 的把柄：{leverage(holder, over)}"
"{who.name}: {stage(viewer, who)}": "{who.name}：{stage(viewer, who)}"
"{who.name} has a hold over you: {leverage(who, viewer)}":
  "{who.name}握有你的把柄：{leverage(who, viewer)}"
"You have a hold over {who.name}: {leverage(viewer, who)}":
  "你握有{who.name}的把柄：{leverage(viewer, who)}"

# Names
Trait: 特质
trust: 信任
trust_gained: 信任的变化
tension: 紧张
impression: 印象
stage: 关系
leverage: 把柄
Stage: 关系阶段
Stage.strangers: 陌生
Stage.acquainted: 相识
Stage.friendly: 友好
Stage.close: 亲近
Stage.bonded: 至交
Voice: 语气
Voice.surface: 表面
Voice.inner: 内心

# Receipts
"stage = *": "{a}与{b}的关系现在是：{value}"
"leverage = *": "{holder}握有{over}的把柄：{value}"
'leverage = ""': "{holder}不再握有{over}的把柄。"
