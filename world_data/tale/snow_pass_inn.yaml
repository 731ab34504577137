entities:
  Place:
    hall: {name: The common room, description: "Four tables, one brazier, and a door that the wind keeps trying."}
    stable: {name: The stable, description: Three horses and a mule. One of the horses was ridden nearly to death.}
    shrine: {name: The wayside shrine, description: A stone god up to the chin in snow. Somebody has swept the step.}
  Person:
    you: {name: Shen Yan, age: 29, gender: unstated, is_player: true, place: hall, goal: Get the box over the pass.}
    keeper:
      name: Widow Qu
      age: 54
      gender: female
      place: hall
      present: true
      tier: major
      goal: See the road open again with no blood on her floor.
    scholar:
      name: Scholar Pei
      age: 33
      gender: male
      place: hall
      present: true
      tier: major
      goal: Burn what is in the box before the governor reads it.
    constable:
      name: Constable Tie
      age: 41
      gender: female
      place: stable
      tier: supporting
      goal: Bring in the swordswoman who vanished on this road twenty years ago.
  Purse:
    your_purse: {name: Your string of cash, owner: you, coins: 60}
    till: {name: The inn's cash jar, owner: keeper, coins: 200}
  Item:
    box: {name: A sealed lacquer box, holder: you}
    sabre: {name: An escort's sabre, holder: you}
    old_sword: {name: A sword wrapped in oilcloth, place: shrine, hidden: true}
  Fact:
    names: {text: The box holds a list of the villagers who broke open the state granary in the famine.}
    hard_ride: {text: "The scholar rode a horse half to death to reach the inn one hour before the escort."}
    brother: {text: "The first name on the governor's list belongs to the scholar's elder brother."}
    one_stroke: {text: "The granary's iron lock was cut through with a single stroke of a sword."}
    goat_track: {text: "A goat track behind the shrine crosses the pass even in snow."}
    old_debt: {text: "The swordswoman in the warrant once spared the constable's life."}
  Hook:
    wax: {text: "Somebody has been warming a knife at the brazier. There is red sealing wax on it."}
    swept_step: {text: Fresh footprints lead from the kitchen door to the shrine every dawn.}
  Scheduled:
    thaw: {text: The road crew digs through to the inn., due_at: 3360}

state:
  premise: >-
    An inn below a mountain pass in imperial China. Snow has closed the road for two days. You are a hired escort with a
    sealed box for the governor, and an escort never asks what is inside.
  tone: Wuxia. Spare and courteous, with long silences. A fight is over in three strokes.
  clock: 1140
  knows:
    - [scholar, names]
    - [scholar, brother]
    - [keeper, hard_ride]
    - [keeper, goat_track]
    - [constable, one_stroke]
    - [constable, old_debt]
  secret: [[keeper, true_name, Heron of the Cold River]]
  rank: [[you, finesse, 2], [you, might, 1], [keeper, finesse, 4], [scholar, wits, 3], [constable, might, 2]]
  identity:
    - [you, role, An escort who has never lost a consignment]
    - [keeper, role, Keeps the inn and never spills a drop]
    - [scholar, role, Says that he is on his way to the examinations]
    - [constable, role, Rode in ahead of the storm with an old warrant]
  voice:
    - [keeper, surface, Talks of prices and weather. Every remark has a second meaning.]
    - [scholar, surface, Quotes the classics when he is frightened.]
    - [constable, surface, Asks the same question twice and compares the answers.]
  routine: [[constable, night, hall], [constable, morning, shrine], [constable, evening, stable]]

about:
  title: {en: The Inn at Snow Pass, zh: 雪岭客栈}
  summary:
    en: Wuxia. Snow shuts you in with three strangers, and one of them wants the box that you are paid to guard.
    zh: 武侠。大雪封山，你和三个陌生人困在一家客栈里，其中一个盯上了你押的镖。
  tags: [wuxia, historical, intrigue]

  openings:
    warm_wine:
      text:
        en: >-
          You get the door shut on the third try. "Two days, if the road crew is sober," says {Person.keeper.name}, and
          puts a bowl of hot noodles where you were about to sit. The only other guest in the room, a thin scholar,
          stands up to bow and knocks over his cup. The widow catches it without turning her head. He does not notice.
          He is looking at the lacquer box on your back. "That seems heavy," he says. "Won't you put it down?"
        zh: >-
          你推了三回，才把门顶上。“两天，还得是修路的没喝醉。”{Person.keeper.name}说着，一碗热面已经搁在你正要落座的地方。堂上只有一个瘦书生，起身作揖，袖子带翻了酒杯。掌柜的头也不回，伸手接住了。书生浑然不觉，只望着你背上的漆匣：“看着怪沉的，何不放下歇歇？”
      choices:
        - {en: Keep the box on and ask where he is bound., zh: 匣子不离身，问他要往哪里去。}
        - {en: Compliment the widow on her quick hands., zh: 夸一句掌柜的好身手。}
        - {en: Go and see whose horse is in the stable., zh: 去马厩看看还有谁的马。}

  languages:
    zh:
      entities:
        Place:
          hall: {name: 大堂, description: 四张桌子，一个火盆，门板被风推得直响。}
          stable: {name: 马厩, description: 三匹马，一头骡子。有一匹马几乎是跑废了才到的。}
          shrine: {name: 山神庙, description: 石像被雪埋到了下巴，台阶却有人扫过。}
        Person:
          you: {name: 沈砚, goal: 把匣子送过岭去。}
          keeper: {name: 曲掌柜, goal: 太太平平等到路通，别让店里见血。}
          scholar: {name: 裴秀才, goal: 赶在巡抚过目之前，烧掉匣子里的东西。}
          constable: {name: 铁捕头, goal: 拿住二十年前在这条路上失踪的女剑客。}
        Purse: {your_purse: {name: 你的盘缠}, till: {name: 柜上的钱罐}}
        Item: {box: {name: 上了封的漆匣}, sabre: {name: 镖师的腰刀}, old_sword: {name: 油布裹着的长剑}}
        Fact:
          names: {text: 匣子里是一份名单，记着荒年里砸开官仓的乡民。}
          hard_ride: {text: 秀才差点跑死一匹马，只为比镖师早一个时辰到店。}
          brother: {text: 巡抚那份名单上，头一个就是秀才的亲哥哥。}
          one_stroke: {text: 官仓的铁锁，是被人一剑削断的。}
          goat_track: {text: 山神庙后有条羊肠小道，下着雪也翻得过岭。}
          old_debt: {text: 海捕文书上的女剑客，当年饶过铁捕头一命。}
        Hook:
          wax: {text: 有人在火盆上烤过一把小刀，刀尖还沾着红火漆。}
          swept_step: {text: 每天天亮，都有一行新脚印从灶房通到山神庙。}
        Scheduled: {thaw: {text: 修路的人挖通到客栈。}}
      state:
        premise: 关山脚下的一家客栈，大雪封路，两天走不了。你是镖师，押着一只送给巡抚的漆匣。镖行的规矩，不问里头是什么。
        tone: 武侠。话少，礼数周全，多留白。动起手来，三招见分晓。
        secret: [[keeper, true_name, 寒江白鹭]]
        identity:
          - [you, role, 从没失过镖的镖师]
          - [keeper, role, 守寡的老板娘，斟酒从不洒一滴]
          - [scholar, role, 自称进京赶考]
          - [constable, role, 揣着一张旧海捕文书，抢在风雪前赶到]
        voice:
          - [keeper, surface, 只谈价钱和天气，句句话里有话。]
          - [scholar, surface, 一害怕就掉书袋。]
          - [constable, surface, 同一件事问两遍，再对一对口供。]

  player: you
  character:
    name: Person.you.name
    age: Person.you.age
    gender: Person.you.gender
    looks: identity(you, looks)
    title: identity(you, role)
    background: identity(you, history)
  preferences: {pace: pace, intensity: intensity, narration: narration, inner_view: inner_view, hints: hints}

  # Excluding a kind of content also sets a boundary against it, which the rules enforce from the first turn.
  exclusions:
    romance:
      entities: {Boundary: {no_romance: {owner: you, words: {en: No romance., zh: 不要恋爱情节。}}}}
      state: {forbids: [[no_romance, romance]]}
    intimacy:
      entities: {Boundary: {no_intimacy: {owner: you, words: {en: No intimate scenes., zh: 不要亲密场面。}}}}
      state: {forbids: [[no_intimacy, intimacy]]}
    conflict:
      entities: {Boundary: {no_conflict: {owner: you, words: {en: No quarrels., zh: 不要争吵冲突。}}}}
      state: {forbids: [[no_conflict, conflict]]}
    violence:
      entities: {Boundary: {no_violence: {owner: you, words: {en: No violence., zh: 不要暴力。}}}}
      state: {forbids: [[no_violence, violence]]}
    gore:
      entities: {Boundary: {no_gore: {owner: you, words: {en: Nothing gory., zh: 不要血腥内容。}}}}
      state: {forbids: [[no_gore, gore]]}
    horror:
      entities: {Boundary: {no_horror: {owner: you, words: {en: No horror., zh: 不要恐怖内容。}}}}
      state: {forbids: [[no_horror, horror]]}
    coercion:
      entities: {Boundary: {no_coercion: {owner: you, words: {en: No threats or blackmail., zh: 不要威胁和要挟。}}}}
      state: {forbids: [[no_coercion, coercion]]}
    substances:
      entities: {Boundary: {no_substances: {owner: you, words: {en: No drink or drugs., zh: 不要烟酒和药物。}}}}
      state: {forbids: [[no_substances, substances]]}
    self_harm:
      entities: {Boundary: {no_self_harm: {owner: you, words: {en: No self-harm., zh: 不要自我伤害。}}}}
      state: {forbids: [[no_self_harm, self_harm]]}

  # For play with no game master.
  menus:
    openings:
      warm_wine:
        - choose: talk
          given: {who: scholar}
          say:
            en: "“To the examinations,” he says. They were held last month. His eyes go back to the box."
            zh: "“进京赶考。”他说。可考期上个月就过了。他的目光又回到了匣子上。"
        - choose: talk
          given: {who: keeper}
          events: [{event: feel, who: keeper, toward: actor, trust_by: 1, reason: how they began}]
          say:
            en: "“Cups cost money,” says the widow. But there is an egg in your noodles that was not there before."
            zh: "“杯子是要钱买的。”掌柜的说。可你的面里多了一个蛋。"
        - choose: go
          given: {to: stable}
          say:
            en: "You take the noodles with you."
            zh: "你端着面就出去了。"

    # What matters most is told only to someone who brings the evidence.
    replies:
      tells_a_fact:
        if: >-
          knows(who, fact) and fact.privacy == private and not aware(actor, fact)
          and (fact != names or aware(actor, hard_ride)) and (fact != brother or aware(actor, names))

    endings:
      given_up:
        if: "thaw.outcome == happened and no(i in Item: i == box and i.holder == actor)"
        say:
          en: "The road is open, and you have lost your first consignment. The snow is very bright. You find that you walk more easily."
          zh: "路通了，你头一回失了镖。雪亮得晃眼。你发觉自己的步子轻快了些。"
      knowing:
        if: thaw.outcome == happened and knows(actor, names)
        say:
          en: "The road is open, and the box is still on your back. You know what is in it now. It is a long way to the governor, with many deep ravines."
          zh: "路通了，匣子还在你背上。如今你知道里头是什么了。到巡抚衙门还远，一路上深涧不少。"
      unknowing:
        if: thaw.outcome == happened
        say:
          en: "The road is open. You settle your bill and carry the box over the pass. An escort never asks, and nobody at the inn sees you off."
          zh: "路通了。你结了账，背着匣子过了岭。镖师从不多问，客栈里也没有人出来送你。"
