# Refusals and notices
"Say whose doing it is: give `who` or `faction`.": "请说明这是谁做的：给出 `who` 或 `faction`。"
"{who.name} is in the scene. Choose someone else, or send `leave` first.":
  "{who.name}正在场上。请换一个人，或先发送 `leave`。"
"Give a `cause`, a `consequence`, and a `sign` that does not show the cause.":
  "请给出 `cause`、`consequence`，以及不会暴露起因的 `sign`。"
"The result of {run} is unread. Send `worker_read` first.":
  "{run} 的结果还没有读取。请先发送 `worker_read`。"
"The clock of {faction} is not full. Send `offscreen` first.":
  "{faction} 的进度还没有满。请先发送 `offscreen`。"
"{hook} is {hook.state}. Choose an open or parked one.":
  "{hook} 的状态是“{hook.state}”。请选择尚未浮现或已搁置的线索。"
"{MOST_ACTIVE_HOOKS} hooks are active. Park one or pay it off first.":
  "已有 {MOST_ACTIVE_HOOKS} 条线索在推进。请先搁置或收束一条。"
"{hook} is {hook.state}. Send `surface_hook` first, or choose an active one.":
  "{hook} 的状态是“{hook.state}”。请先发送 `surface_hook`，或选择正在推进的线索。"
"{hook} is over: {hook.state}. Use `open_hook` for a new one.":
  "{hook} 已经结束：{hook.state}。请用 `open_hook` 另开一条。"
"That twist has happened already. Choose one that is on offer.": "这个转折已经发生过了。请选择仍可接受的转折。"
"There has been a twist today. Wait for tomorrow.": "今天已经有过一次转折。请等到明天。"
"{run} has been dealt with. Leave this event out.": "{run} 已经处理过了。请去掉这个事件。"
"The world must move first. Add an `offscreen` event to this turn.":
  "世界必须先有动静。请在本回合加上一个 `offscreen` 事件。"
"The world must move: the next turn needs an `offscreen` event.":
  "世界该有动静了：下一回合需要一个 `offscreen` 事件。"
"The result of worker run {run} is unread.": "后台任务 {run} 的结果还没有读取。"
"The clock of {faction} is full. Show its move, and send `faction_strikes`.":
  "{faction} 的进度已满。请演出它的行动，并发送 `faction_strikes`。"
"Faction {faction}, {faction.progress}/{faction.segments}: {faction.goal}":
  "势力 {faction}，{faction.progress}/{faction.segments}：{faction.goal}"
"Hook {hook} ({hook.state}): {hook.text}": "线索 {hook}（{hook.state}）：{hook.text}"
"Off screen in {t.place}: {t.cause} {t.consequence}":
  "幕后，在 {t.place}：{t.cause} {t.consequence}"
"Twist {twist} is on offer: {twist.text}": "转折 {twist} 等待接受：{twist.text}"
"A twist is on offer: {twist.text}": "有一个转折等你决定：{twist.text}"

# Names
Faction: 势力
Faction.name: 名称
Trace: 痕迹
Trace.sign: 迹象
Trace.place: 地点
Twist: 转折
Twist.text: 内容
Twist.accepted_on: 接受的日子
Hook: 线索
WorkerRun: 后台任务
Duty: 推动世界的义务
Duty.clear: 无
Duty.owed: 待办
Duty.pressing: 紧迫
HookState: 线索状态
HookState.open: 未了
HookState.surfaced: 已浮现
HookState.escalated: 已升级
HookState.parked: 已搁置
HookState.paid_off: 已收束
HookState.retired: 已作废
accept_twist: 接受转折

# What players can do
"You accept a twist that was offered.": "你接受一个转折。"

# Receipts
Trace appears: "{place}的动静：{self}"
Twist appears: "有一个转折可供选择：{self}"
"Twist.accepted_on = *": "转折发生了：{self}"
