entities:
  Place:
    signals: {name: The signal room, description: Six screens and a tomato plant. The window shows no star nearer than another.}
    galley: {name: The galley, description: A table for twelve with three mugs on it.}
    dock: {name: The dock, description: "One lifeboat, frosted over, and an empty cradle where the other should be."}
  Person:
    you: {name: Noor Adeyemi, age: 34, gender: unstated, is_player: true, place: signals, goal: Finish this tour and go home.}
    chief:
      name: Chief Varga
      age: 58
      gender: female
      place: signals
      present: true
      tier: major
      goal: Dock the supply ship on time, and have nobody read last year's log.
    engineer:
      name: Teo Lindqvist
      age: 39
      gender: male
      place: dock
      tier: major
      goal: Find out why the air plant is working for four people.
  Purse:
    your_purse: {name: Your ration credit, owner: you, coins: 40}
  Item:
    key: {name: The signal officer's key, holder: you}
    log: {name: A log core with last year's date, place: galley, hidden: true}
  Fact:
    recording: {text: "The warning was recorded a year ago, before an accident took a month of the signal officer's memory."}
    stowaway: {text: A survivor of the last supply run is living behind the water tanks and Varga feeds her.}
    four_lungs: {text: "The air plant has been working for four people since the last supply run."}
    near_source: {text: "The antenna was locked all night, so the message came from inside the station."}
  Hook:
    knocking: {text: "Something knocks in the water pipes, in groups of three."}
    fourth_mug: {text: A fourth mug turns up in the galley. It is still warm.}
  Scheduled:
    arrival: {text: The supply ship Patience asks to dock., due_at: 720}

state:
  premise: >-
    A relay station eleven months from the nearest port, with a crew of three. You are its signal officer. The yearly
    supply ship is due at noon, and a message in your own voice has just told you not to let it dock.
  tone: Quiet science fiction. Exact about machines, uneasy about people. Everything has an explanation in the end.
  clock: 190
  knows:
    - [chief, recording]
    - [chief, stowaway]
    - [engineer, four_lungs]
    - [engineer, near_source]
  secret: [[chief, motive, Signed a false report to keep the company from scrapping the station]]
  rank: [[you, wits, 2], [you, presence, 1], [chief, presence, 3], [engineer, finesse, 2]]
  stage: [[you, engineer, friendly], [engineer, you, friendly], [you, chief, acquainted], [chief, you, acquainted]]
  identity:
    - [you, role, The signal officer]
    - [chief, role, Has run the station for nineteen years]
    - [engineer, role, Keeps the air and the water going]
  voice:
    - [chief, surface, Gives orders as if they were favours.]
    - [engineer, surface, "Jokes first, then gives the figure to two decimal places."]
  routine: [[engineer, morning, galley], [engineer, afternoon, dock], [chief, evening, galley]]

about:
  title: {en: Relay Nine, zh: 九号中继站}
  summary:
    en: Science fiction. On a station at the edge of the charts, you get a warning in your own voice.
    zh: 科幻。在星图边缘的中继站上，你收到一条警告，用的是你自己的声音。
  tags: [science_fiction, mystery, space]

  openings:
    night_watch:
      text:
        en: >-
          At ten past three the receiver wakes and plays nine seconds of speech. "Don't let the Patience dock," it says.
          "Ask about the other lifeboat." It has your accent, and your way of running out of breath. You have never said
          those words. When you turn round, {Person.chief.name} is in the doorway with two mugs of tea, fully dressed.
          "Couldn't sleep," she says. "Anything on the wire?"
        zh: >-
          三点十分，接收机忽然亮了，放出九秒钟的人声：“别让耐心号靠港。问问另一艘救生艇去哪了。”是你的口音，连换气的地方都一样，可你从没说过这些话。你回过头，{Person.chief.name}端着两杯茶站在门口，衣服穿得整整齐齐。“睡不着，”她说，“有信号吗？”
      choices:
        - {en: Play her the message., zh: 把那段话放给她听。}
        - {en: Say that it was only static., zh: 说只是杂音。}
        - {en: Go to the dock and count the lifeboats., zh: 去船坞数一数救生艇。}

  languages:
    zh:
      entities:
        Place:
          signals: {name: 通讯室, description: 六块屏幕，一株番茄。舷窗外的星星，哪一颗都一样远。}
          galley: {name: 餐室, description: 十二个人的长桌上，摆着三只杯子。}
          dock: {name: 船坞, description: 一艘救生艇结满了霜，旁边的托架空着。}
        Person:
          you: {name: 陆遥, goal: 熬完这一期，回家。}
          chief: {name: 韦站长, goal: 让补给船准时靠港，别让任何人翻去年的日志。}
          engineer: {name: 田野, goal: 查清制氧机为什么在按四个人的量运转。}
        Purse: {your_purse: {name: 你的配给点}}
        Item: {key: {name: 通讯官的密钥}, log: {name: 标着去年日期的日志芯}}
        Fact:
          recording: {text: 警告是一年前录下的，随后的一场事故抹掉了通讯官一个月的记忆。}
          stowaway: {text: 上一趟补给船的幸存者就住在水箱后面，是站长在给她送饭。}
          four_lungs: {text: 自从上一趟补给船走后，制氧机一直在按四个人的量运转。}
          near_source: {text: 天线整夜都锁着，那段话只能是从站里发出来的。}
        Hook:
          knocking: {text: 水管里有东西在敲，三下一停。}
          fourth_mug: {text: 餐室里多出第四只杯子，还是温的。}
        Scheduled: {arrival: {text: 补给船耐心号请求靠港。}}
      state:
        premise: 一座中继站，离最近的港口十一个月航程，全站三个人，你是通讯官。一年一班的补给船中午就到，而你刚收到一段自己的声音，叫你别让它靠港。
        tone: 安静的科幻。写机器要准，写人要让人不安。一切到最后都有解释。
        secret: [[chief, motive, 为了不让公司报废这座站，签过一份假报告]]
        identity:
          - [you, role, 通讯官]
          - [chief, role, 在站上当了十九年站长]
          - [engineer, role, 管空气和水的工程师]
        voice:
          - [chief, surface, 下命令像是在卖人情。]
          - [engineer, surface, 先开个玩笑，再把数字报到小数点后两位。]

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
      night_watch:
        - choose: talk
          given: {who: chief}
          events: [{event: feel, who: chief, toward: actor, trust_by: 1, reason: how they began}]
          say:
            en: "She listens twice. The tea shivers in both mugs. “That is an echo,” she says. “We get them.” She does not ask what lifeboat."
            zh: "她听了两遍，两只杯子里的茶都在抖。“是回波，”她说，“常有的事。”她没有问是哪艘救生艇。"
        - say:
            en: "“It usually is,” she says. She leaves you the tea, and looks at the recorder on her way past it."
            zh: "“一般都是。”她把茶留给你，经过录音机时看了它一眼。"
        - choose: go
          given: {to: dock}
          say:
            en: "You say that you need to stretch your legs."
            zh: "你说想去活动活动腿脚。"

    # What matters most is told only to someone who brings the evidence.
    replies:
      tells_a_fact:
        if: >-
          knows(who, fact) and fact.privacy == private and not aware(actor, fact)
          and (fact != recording or log.holder == actor) and (fact != stowaway or aware(actor, four_lungs))

    endings:
      remembered:
        if: arrival.outcome == happened and knows(actor, recording)
        say:
          en: "The Patience asks to dock. You know now whose warning it was, and why you had forgotten it. You open the channel, and ask about the other lifeboat."
          zh: "耐心号请求靠港。你已经知道那是谁的警告，也知道自己为什么会忘。你打开频道，问起另一艘救生艇。"
      forgotten:
        if: arrival.outcome == happened
        say:
          en: "The Patience asks to dock, and you can give no reason to refuse. As the clamps close, the knocking in the pipes stops."
          zh: "耐心号请求靠港，你说不出拒绝的理由。对接夹合拢时，水管里的敲击声停了。"
