common: [feel]
twists:
  - {about: holds, text: "{holder} uses their hold over {over}."}

menus:
  choices:
    bring:
      priority: 4
      event: go
      for: {who: Person}
      if: >-
        not who.is_player and sees(actor, who.place) and stage(actor, who) >= friendly
        and not contract(actor, who) and not contract(who, actor)
      name: {en: Go somewhere with a friend, zh: 邀朋友同去别处}
      label: {en: "Go somewhere with {who.name}", zh: "邀{who.name}同去别处"}
      about: ""
      ask: {who: {en: "With whom?", zh: 和谁一起？}, to: {en: "Where to?", zh: 去哪里？}}

  # Each talk wins a little trust, and each step of trust shows a little more of the person.
  replies:
    first_meeting:
      to: talk
      priority: 5
      if: stage(who, actor) == strangers
      events:
        - {event: feel, who: who, toward: actor, trust_by: 1, reason: was spoken to}
        - {event: change_stage, a: actor, b: who, to: acquainted, reason: a first talk}
      say:
        - {en: "You say who you are. {who.name} looks you over, and makes room for the conversation.", zh: "你报上来历。{who.name}打量你一番，愿意谈下去。"}
        - {en: "It begins stiffly, but {who.name} has been wanting someone to talk to.", zh: "起初有些生分，可{who.name}正想找个人说说话。"}
    shows_a_trait:
      packs: [std.agency]
      to: talk
      priority: 4
      for: {trait: Trait}
      if: trait.who == who and trust(who, actor) == 1
      events:
        - {event: feel, who: who, toward: actor, trust_by: 1, reason: was listened to}
        - {event: act, who: who, what: {en: "What you see in {who.name}: {trait.text}", zh: "你看出{who.name}的为人：{trait.text}"}}
      say: {en: "You let {who.name} do most of the talking.", zh: "你多半在听{who.name}说。"}
    grows_friendly:
      to: talk
      priority: 3
      if: trust(who, actor) >= 2 and stage(who, actor) == acquainted
      events:
        - {event: feel, who: who, toward: actor, trust_by: 1, reason: was listened to}
        - {event: change_stage, a: actor, b: who, to: friendly, reason: an easy talk}
      say:
        - {en: "Something you say makes {who.name} laugh, to the surprise of you both.", zh: "你的一句话把{who.name}逗笑了，你们俩都没料到。"}
        - {en: "{who.name} stops choosing every word.", zh: "{who.name}说话不再字斟句酌了。"}
    shows_a_goal:
      packs: [std.agency]
      to: talk
      priority: 3
      if: trust(who, actor) == 3 and who.goal != ""
      events:
        - {event: feel, who: who, toward: actor, trust_by: 1, reason: was understood}
        - {event: act, who: who, what: {en: "What {who.name} wants most: {who.goal}", zh: "{who.name}最想要的：{who.goal}"}}
      say: {en: "For once {who.name} says what is really the matter.", zh: "这一回，{who.name}说了心里话。"}
    grows_close:
      to: talk
      priority: 2
      if: trust(who, actor) >= 4 and stage(who, actor) == friendly
      events: [{event: change_stage, a: actor, b: who, to: close, reason: a long talk}]
      say: {en: "You talk until neither needs to. You could ask {who.name} almost anything now.", zh: "你们聊到无需再开口。如今你问什么，{who.name}大概都肯说。"}
    thaws:
      to: talk
      priority: 1
      if: trust(who, actor) < 0
      events: [{event: feel, who: who, toward: actor, trust_by: 1, reason: was treated civilly}]
      say:
        - {en: "{who.name} answers in as few words as will do, but does answer.", zh: "{who.name}能少说一个字就少说一个字，但到底答了话。"}
        - {en: "{who.name} has not forgiven you for being here, yet hears you out.", zh: "{who.name}还是看你不顺眼，却听你把话说完了。"}
    warms:
      to: talk
      if: trust(who, actor) < 4
      events: [{event: feel, who: who, toward: actor, trust_by: 1, reason: was listened to}]
      say:
        - {en: "You ask how things have been, and wait for the real answer. {who.name} notices.", zh: "你问起近况，又耐心等到了真话。{who.name}都看在眼里。"}
        - {en: "You trade a story of your own for one of {who.name}'s, and are trusted a little more.", zh: "你拿自己的一段往事换了{who.name}的一段，对方又多信了你一分。"}
    comes_along:
      to: bring
      priority: -9
      events: [{event: enter, who: who, place: to}]
      say: {en: "{who.name} falls in beside you.", zh: "{who.name}跟你并肩上了路。"}
    a_friend_calls:
      packs: [std.time]
      to: wait
      priority: -2
      odds: 30
      for: {who: Person}
      if: not on_stage(who) and not who.retired and stage(who, actor) >= friendly
      events: [{event: enter, who: who, place: actor.place}]
      say: {en: "{who.name} comes looking for you.", zh: "{who.name}找你来了。"}
    breaks_the_silence:
      to: wait
      priority: -3
      odds: 60
      for: {who: Person}
      if: not who.is_player and together(actor, who) and stage(who, actor) == strangers
      events: [{event: change_stage, a: actor, b: who, to: acquainted, reason: a shared wait}]
      say: {en: "It is {who.name} who breaks the silence, and asks your name.", zh: "是{who.name}先打破了沉默，问起你的名字。"}
