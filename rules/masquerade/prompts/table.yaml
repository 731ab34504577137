words:
  pause: [stop, safe word, 停, 安全词]
  resume: [unpause]
  add_boundary: [boundary, 边界, 底线]
idle:
  - {event: elapse, minutes: 15}
  - {event: npc_agrees}
  - {event: dance}
  - {event: whisper}
skip:
  events: [{event: elapse, minutes: 60}]
twists:
  - {text: A guest is taken for someone else.}
  - {text: A rumour reaches the guest whom it is about.}
  - {text: Two guests want the same partner for the same dance.}
  - {text: A guest offers one secret in exchange for another.}

menus:
  choices:
    look:
      priority: 9
      free: true
      name: {en: Look around, zh: 环顾四周}
    ask:
      priority: 8
      for: {who: Guest}
      if: together(actor, who) and not who.is_player
      name: {en: Talk with someone, zh: 找人攀谈}
      label: {en: "Talk with {who.alias}", zh: "与{who.alias}攀谈"}
      ask: {who: {en: "With whom?", zh: 和谁？}}
    agree:
      if: not consents(actor, partner)
      name: {en: Ask for a dance, zh: 邀舞}
      label: {en: "Ask {partner.alias} to dance", zh: "邀{partner.alias}共舞"}
      ask: {partner: {en: "Whom?", zh: 邀谁？}}
    go:
      name: {en: Go to another room, zh: 去别的房间}
      label: {en: "Go to the {to.name}", zh: "去{to.name}"}
      about: ""
      ask: {to: {en: "Where to?", zh: 去哪里？}}
    ponder:
      label: {en: Weigh the rumour, zh: 琢磨那条流言}
      ask: {what: {en: "Which rumour?", zh: 哪条流言？}}
    resume:
      if: paused_by(actor)
    withdraw:
      group: more
      ask: {partner: {en: "With whom do you no longer wish to dance?", zh: 不想再和谁共舞？}}
    add_boundary:
      group: more
      name: {en: Set a boundary, zh: 设定边界}
      ask: {words: {en: "What should stay out of the story?", zh: 不希望故事里出现什么？}}
    lift_boundary:
      group: more
      if: not boundary.lifted
      ask: {boundary: {en: "Which boundary?", zh: 解除哪条边界？}}

  replies:
    the_room:
      to: look
      say: {en: "{actor.room.name}, by candlelight. Midnight is {max(240 - clock, 0)} minutes off.", zh: "烛光下的{actor.room.name}。离午夜还有 {max(240 - clock, 0)} 分钟。"}
    the_guests:
      to: look
      for: {who: Guest}
      if: who != actor
      say: {en: "{who.alias}: {who.room.name}.", zh: "{who.alias}：{who.room.name}。"}
    a_whisper:
      to: ask
      for: {what: Rumour}
      if: knows(who, what) and not knows(actor, what)
      events: [{event: elapse, minutes: 10}, {event: whisper, speaker: who, listener: actor, what: what}]
      say: {en: "{who.alias} leans close, behind a fan.", zh: "{who.alias}借着扇子的遮挡凑了过来。"}
    fine_words:
      to: ask
      events: [{event: elapse, minutes: 10}]
      say:
        - {en: "{who.alias} admires your mask, and guesses wrongly who is under it.", zh: "{who.alias}夸你的面具好看，又猜错了面具下的人。"}
        - {en: "{who.alias} talks charmingly for ten minutes, and tells you nothing.", zh: "{who.alias}娓娓说了十分钟，什么也没透露。"}
        - {en: "You nearly place the voice. {who.alias} sees that, and changes it.", zh: "你差点听出这是谁的声音。{who.alias}察觉了，换了个腔调。"}
    an_answer:
      to: agree
      events: [{event: npc_agrees, who: partner, partner: actor}]
      say: {en: "{partner.alias} bows, and offers a gloved hand.", zh: "{partner.alias}欠了欠身，伸出戴着手套的手。"}
    a_thought:
      to: ponder
      events: [{event: elapse, minutes: 5}]
      say: {en: "You think back over who said it, and how.", zh: 你回想这话是谁说的，又是怎么说的。}
    the_evening_wears_on:
      to: wait
      say:
        - {en: "The candles burn down. {clock} minutes of the ball have gone.", zh: "蜡烛又短了一截。舞会已过去 {clock} 分钟。"}
        - {en: "Masks drift by. Midnight is {max(240 - clock, 0)} minutes off.", zh: "一张张面具飘过。离午夜还有 {max(240 - clock, 0)} 分钟。"}

  moves:
    the_dance_begins:
      for: {partner: Guest}
      if: consents(actor, partner) and consents(partner, actor) and not dancing(actor, partner)
      events: [{event: dance, a: actor, b: partner}]
    a_guest_comes_in:
      odds: 25
      for: {who: Guest}
      if: who.room != actor.room
      events: [{event: walk, who: who, into: actor.room}]

  endings:
    midnight:
      if: evening == Evening.midnight
      say:
        en: The last stroke dies away, and there is nobody here but people with names. You go home as {actor.true_name}.
        zh: 最后一声钟响散去，满堂只剩下有名有姓的人。你以{actor.true_name}的身份回家。
