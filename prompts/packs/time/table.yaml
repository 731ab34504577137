common: []
cues:
  coming: [resolve]
skip: {minutes: 240}
twists:
  - {about: coming, text: "Someone moves to turn {what} to their own advantage."}
  - {about: coming_unseen, text: "An early sign of {what} reaches the players."}

menus:
  choices:
    wait:
      priority: -1
      name: {en: Wait, zh: 等待}
      about: {en: Let a little time go by., zh: 让时间过去一会儿。}
      turn: {minutes: "min(30, LONGEST_TURN)"}
    wait_for:
      priority: -2
      group: more
      for: {what: Scheduled}
      if: what.outcome == pending and what.due_at > clock
      name: {en: Wait for something on the calendar, zh: 等到日程上的某件事}
      ask: {what: {en: "For what?", zh: 等哪件事？}}
      turn: {minutes: "min(what.due_at - clock, LONGEST_TURN)"}
    sleep:
      priority: -2
      if: (hour() >= 22 or hour() < 5) and LONGEST_TURN >= 9 * HOUR
      name: {en: Sleep until morning, zh: 睡到天亮}
      turn: {minutes: (31 * HOUR - clock % DAY) % DAY}
    promise:
      packs: [std.people]
      group: hosted
      ask:
        text: {en: "What do you promise?", zh: 你承诺什么？}
        in_minutes: {en: "Within how many minutes?", zh: 多少分钟之内做到？}

  replies:
    time_passes:
      to: wait
      priority: -9
      say:
        - {en: "{elapsed} minutes go by. Nobody comes looking for you.", zh: "{elapsed} 分钟过去了，没有人来找你。"}
        - {en: "You give it {elapsed} minutes. Whatever is happening is happening somewhere else.", zh: "你等了 {elapsed} 分钟。就算有事，也是出在别处。"}
        - {en: "You turn over what you know. It is {hour()}:{minute() / 10}{minute() % 10} when you next look up.", zh: "你把知道的事想了一遍。再抬头时，已是 {hour()}:{minute() / 10}{minute() % 10}。"}
    the_hours_pass:
      to: wait_for
      priority: -9
      say: {en: You fill the time as best you can., zh: 你想方设法打发了这段时间。}
    the_night_passes:
      to: sleep
      priority: -9
      say:
        - {en: "You sleep, and wake to day {day()}.", zh: "你睡了一觉，醒来已是第 {day()} 天。"}
        - {en: "Sleep is slow to come, and morning is not.", zh: 睡意来得慢，天却亮得快。}

  moves:
    routines_call:
      packs: [std.people]
      each: true
      for: {who: Person}
      if: >-
        who.present and old(who.present) and daypart() != old(daypart())
        and routine(who, daypart()) != none and routine(who, daypart()) != who.place
        and no(p in Person: p.is_player and (contract(p, who) or contract(who, p)))
      events: [{event: move, who: who, to: "routine(who, daypart())"}]
      say: {en: "{who.name} has somewhere else to be, and leaves.", zh: "{who.name}还有别处要去，先走了。"}
