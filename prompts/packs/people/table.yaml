common: [introduce, enter, leave, go, speak]
twists:
  - {about: company, text: "{who} asks for something that is hard to give."}
  - {about: company, text: "{who} is called away at the worst moment."}
  - {about: elsewhere, text: "{who} arrives unannounced, in pursuit of their goal."}
  - {about: nearby, text: "{who} has overheard more than anyone meant."}
  - {text: A stranger arrives who knows a player's character by name.}

menus:
  retold: [Person.place]
  choices:
    look:
      priority: 9
      free: true
      name: {en: Look around, zh: 环顾四周}
    talk:
      priority: 8
      for: {who: Person}
      if: not who.is_player and sees(actor, who.place)
      name: {en: Talk with someone, zh: 找人交谈}
      label: {en: "Talk with {who.name}", zh: "与{who.name}交谈"}
      about: {en: Get to know someone., zh: 和人熟络起来。}
      ask: {who: {en: "With whom?", zh: 和谁谈？}}
    go:
      priority: 6
      name: {en: Go somewhere, zh: 前往别处}
      about: ""
      ask: {to: {en: "Where to?", zh: 去哪里？}}

  replies:
    the_place:
      to: look
      priority: 9
      say: {en: "{actor.place.name}.[ {actor.place.description}]", zh: "{actor.place.name}。[{actor.place.description}]"}
    the_company:
      to: look
      priority: 8
      for: {who: Person}
      if: who != actor and sees(actor, who.place)
      say:
        en: "{who.name} is here.[ {identity(who, role)}.][ {identity(who, looks)}.]"
        zh: "{who.name}在这里。[{identity(who, role)}。][{identity(who, looks)}。]"
    no_company:
      to: look
      priority: 8
      if: "no(p in Person: p != actor and sees(actor, p.place))"
      say: {en: You see nobody else., zh: 四下没有别人。}
    small_talk:
      to: talk
      priority: -9
      events: [{event: speak, who: who}]
      say:
        - {en: "You and {who.name} talk of small things, and neither of you minds.", zh: "你和{who.name}聊了些琐事，谁也不嫌烦。"}
        - {en: "{who.name} talks round the matter, and comes out in the same place.", zh: "{who.name}绕着这事说了一圈，又回到了原处。"}
        - {en: "The talk runs out. {who.name} seems to be waiting to see what you will do.", zh: "话说完了。{who.name}像是在等着看你怎么做。"}
    first_words:
      to: opening
      priority: -9
      for: {who: Person}
      if: not who.is_player and together(actor, who)
      events: [{event: speak, who: who}]
      say: {en: "{who.name} takes that in, and waits to see what you will do next.", zh: "{who.name}看在眼里，等着你的下一步。"}

  moves:
    a_new_place:
      priority: 9
      if: actor.place != old(actor.place)
      say: {en: "{actor.place.name}.[ {actor.place.description}]", zh: "{actor.place.name}。[{actor.place.description}]"}
    partners_follow:
      priority: 8
      each: true
      for: {who: Person}
      if: >-
        not who.is_player and (contract(actor, who) or contract(who, actor))
        and actor.place != old(actor.place) and old(together(actor, who)) and not together(actor, who)
      events: [{event: enter, who: who, place: actor.place}]
      say: {en: "{who.name} comes with you.", zh: "{who.name}与你同行。"}
    those_nearby_enter:
      priority: -5
      each: true
      for: {who: Person}
      if: not on_stage(who) and not who.retired and who.place == actor.place
      events: [{event: enter, who: who, place: actor.place}]
      say:
        en: "{who.name} is here.[ {identity(who, role)}.][ {identity(who, looks)}.]"
        zh: "{who.name}在这里。[{identity(who, role)}。][{identity(who, looks)}。]"
