# Refusals and notices
"{what} is over: {what.outcome}. Use `schedule` for a new one.":
  "{what} 已经结束：{what.outcome}。请用 `schedule` 另行安排。"
"Say how long this turn takes: put `minutes` beside `events`.":
  "请说明本回合用时多久：把 `minutes` 写在 `events` 旁边。"
"{what} has fallen due: {what.text} Show what comes of it.":
  "{what} 到期了：{what.text} 请演出它的后果。"
"{what} in {what.due_at - clock} min: {what.text}":
  "{what}，{what.due_at - clock} 分钟后：{what.text}"
"{what} in {what.due_at - clock} min, hidden: {what.text}":
  "{what}，{what.due_at - clock} 分钟后，不公开：{what.text}"
"On day {day_of(what.due_at)} at {hour_of(what.due_at)}:{what.due_at % HOUR / 10}{what.due_at % 10}: {what.text}":
  "第 {day_of(what.due_at)} 天 {hour_of(what.due_at)}:{what.due_at % HOUR / 10}{what.due_at % 10}：{what.text}"
"Day {day()}, {hour()}:{minute() / 10}{minute() % 10}":
  "第 {day()} 天 {hour()}:{minute() / 10}{minute() % 10}"

# Names
Scheduled: 日程
Scheduled.text: 内容
Scheduled.occasion: 类别
Scheduled.due_at: 到期时刻
Scheduled.outcome: 结果
Scheduled.odds: 几率
Scheduled.promiser: ""
clock: ""
elapsed: 本回合用时
journey: 路上所需分钟
Daypart: 时段
Daypart.night: 深夜
Daypart.morning: 上午
Daypart.afternoon: 下午
Daypart.evening: 晚上
Occasion: 日程类别
Occasion.promise: 承诺
Occasion.deadline: 期限
Occasion.chance: 机会
Occasion.foreshadowing: 伏笔
Outcome: 日程的结果
Outcome.pending: 未到期
Outcome.happened: 已发生
Outcome.missed: 落空
Outcome.resolved: 已了结
Outcome.cancelled: 已取消
promise: 许诺

# What players can do
"You give your word to do something in time.": "你许诺在期限内做某件事。"

# Receipts
Scheduled appears: "记入日程：{self}"
"Scheduled.due_at = *": "期限放宽了：{self}"
"Scheduled.outcome = happened": "时候到了：{self}"
"Scheduled.outcome = missed": "落空了：{self}"
"Scheduled.outcome = resolved": "已了结：{self}"
"Scheduled.outcome = cancelled": "已取消：{self}"
