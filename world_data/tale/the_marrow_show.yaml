entities:
  Place:
    tent: {name: The produce tent, description: "Hot canvas, forty jars of chutney, and a velvet cushion with a dent in it."}
    allotments: {name: The allotments, description: Twelve plots and fourteen padlocks.}
    pub: {name: The Patient Badger, description: The whole village comes here to avoid each other.}
  Person:
    you: {name: Robin Ashby, age: 36, gender: unstated, is_player: true, place: tent, goal: Be asked back next year.}
    major:
      name: Major Pell
      age: 74
      gender: male
      place: tent
      present: true
      tier: major
      goal: Have somebody blamed, so long as the marrow is never weighed.
    rival:
      name: Edith Crake
      age: 71
      gender: female
      place: allotments
      tier: major
      goal: Beat the Major honestly, once, and then ask him to supper.
    landlord:
      name: Sunil Rao
      age: 45
      gender: male
      place: pub
      tier: supporting
      goal: Sell a very large quantity of soup before anybody asks about it.
  Purse:
    your_purse: {name: Your wallet, owner: you, coins: 25}
    till: {name: The pub's till, owner: landlord, coins: 180}
  Item:
    rosette: {name: The red rosette, holder: you}
    sinkers: {name: A handful of lead fishing weights, place: pub, hidden: true}
  Fact:
    loaded: {text: The Major filled his marrow with lead and wheeled it away himself when he heard of the new scales.}
    soup: {text: Sunil found a giant marrow dumped behind the pub at dawn and has made it into soup.}
    one_key: {text: "The tent was padlocked all night, and the Major had the only key."}
    flat_tyre: {text: "Edith's wheelbarrow has had no wheel since Easter."}
    no_rod: {text: "The Major buys fishing weights every August, and has never owned a rod."}
    ladle: {text: "Something in today's soup has bent the pub's best ladle."}
  Hook:
    free_soup: {text: "A board has gone up outside the pub. Soup is half price, while it lasts."}
    barrow: {text: A wheelbarrow's track leaves the tent. It is much too deep for any vegetable.}
  Scheduled:
    judging: {text: The prizes are given out., due_at: 960}

state:
  premise: >-
    An English village on the day of its show. You moved here in spring and were made the judge, because you have no
    enemies yet. The marrow that was sure to win has vanished, and the prizes are at four.
  tone: Cosy comic mystery. Tiny stakes, taken with deadly seriousness. Nobody is hurt, and there is always tea.
  clock: 600
  knows:
    - [major, loaded]
    - [major, one_key]
    - [rival, flat_tyre]
    - [rival, no_rod]
    - [landlord, soup]
    - [landlord, ladle]
  secret: [[rival, motive, Has let the Major win for eleven years because he looks so happy]]
  rank: [[you, wits, 2], [you, presence, 1], [major, presence, 2], [rival, wits, 3]]
  tension: [[major, rival, 3]]
  identity:
    - [you, role, The newcomer who was made the judge]
    - [major, role, Champion marrow grower eleven years running]
    - [rival, role, Runner-up eleven years running]
    - [landlord, role, Keeps the pub and stays out of things]
  voice:
    - [major, surface, Speaks of vegetables as of troops under his command.]
    - [rival, surface, Mild and deadly. Calls everyone dear.]
    - [landlord, surface, Answers a question by offering food.]
  routine: [[rival, afternoon, tent], [rival, evening, pub], [major, evening, pub], [rival, morning, allotments]]

about:
  title: {en: The Marrow Show, zh: 西葫芦大赛}
  summary:
    en: A cosy mystery. The champion marrow has vanished from the village show, and you are the judge.
    zh: 轻松的乡村推理。稳拿冠军的大西葫芦在开赛前不见了，而你是评委。
  tags: [comedy, mystery, village, beginner]

  openings:
    the_empty_cushion:
      text:
        en: >-
          You have been a judge for six minutes, and have just unpacked the committee's new scales, when
          {Person.major.name} takes you by the elbow and shows you a cushion. "Boadicea," he says. "Five stone. I sat up
          with her through the June frosts." He removes his hat. "I accuse nobody. Edith Crake is at the allotments, and
          owns a wheelbarrow." There is fresh mud on his own best shoes.
        zh: >-
          你当上评委才六分钟，刚把委员会新买的秤拆出来，{Person.major.name}就拽着你的胳膊，让你看一只空垫子。“女王，”他说，“六十四斤。六月下霜那几夜，是我陪她熬过来的。”他摘下帽子。“我不指控任何人。克雷克太太就在菜园，而且她有一辆手推车。”他自己那双最好的皮鞋上，沾着新鲜的泥。
      choices:
        - {en: Ask the Major when he last saw her., zh: 问少校最后一次见到她是什么时候。}
        - {en: Look closely at the ground., zh: 仔细看看地上。}
        - {en: Go to the allotments and meet the accused., zh: 去菜园会会那位嫌疑人。}

  languages:
    zh:
      entities:
        Place:
          tent: {name: 展棚, description: 晒得发烫的帆布，四十罐果酱，还有一只压出了坑的丝绒垫子。}
          allotments: {name: 菜园, description: 十二块地，十四把锁。}
          pub: {name: 老獾酒馆, description: 全村人都到这儿来躲着彼此。}
        Person:
          you: {name: 罗宾, goal: 明年还能被请来当评委。}
          major: {name: 佩尔少校, goal: 怪到谁头上都行，只要那只西葫芦别上秤。}
          rival: {name: 克雷克太太, goal: 堂堂正正赢少校一回，然后请他吃晚饭。}
          landlord: {name: 苏尼尔, goal: 趁还没人问起，把那一大锅汤卖完。}
        Purse: {your_purse: {name: 你的钱包}, till: {name: 酒馆的钱柜}}
        Item: {rosette: {name: 冠军的红绶带}, sinkers: {name: 一把钓鱼用的铅坠}}
        Fact:
          loaded: {text: 少校往西葫芦里灌了铅，一听说换了新秤，就自己把它推走了。}
          soup: {text: 苏尼尔天亮时在酒馆后头捡到一只巨大的西葫芦，已经炖成了汤。}
          one_key: {text: 展棚锁了一整夜，唯一的钥匙在少校手里。}
          flat_tyre: {text: 克雷克太太的手推车，从复活节起就没有轮子。}
          no_rod: {text: 少校年年八月都买铅坠，却从来没有过鱼竿。}
          ladle: {text: 今天的汤里不知有什么，把酒馆最好的汤勺硌弯了。}
        Hook:
          free_soup: {text: 酒馆门口支出一块牌子：例汤半价，卖完为止。}
          barrow: {text: 一道手推车的车辙通向棚外，深得不像是推过蔬菜。}
        Scheduled: {judging: {text: 颁奖。}}
      state:
        premise: 英格兰的一个小村子，今天是一年一度的蔬果赛。你春天才搬来，还没得罪过人，于是当了评委。稳拿冠军的西葫芦不见了，而下午四点就要颁奖。
        tone: 轻松诙谐的推理。芝麻大的事，人人如临大敌。没有人受伤，茶总是有的。
        secret: [[rival, motive, 看少校赢了那么高兴，故意让了他十一年]]
        identity:
          - [you, role, 被推上评委席的新住户]
          - [major, role, 连续十一年的西葫芦冠军]
          - [rival, role, 连续十一年的亚军]
          - [landlord, role, 酒馆老板，凡事不掺和]
        voice:
          - [major, surface, 说起蔬菜，像在说自己带的兵。]
          - [rival, surface, 和和气气，句句见血，管谁都叫“亲爱的”。]
          - [landlord, surface, 你一问他话，他就请你吃东西。]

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
      the_empty_cushion:
        - choose: talk
          given: {who: major}
          say:
            en: "“Ten last night. I read to her.” He moves one shoe behind the other."
            zh: "“昨晚十点。我给她念了会儿书。”他把一只鞋藏到了另一只后面。"
        - choose: search
          say:
            en: "You get down on your knees, which the Major seems to think excessive."
            zh: "你跪到地上细看，少校似乎觉得这未免小题大做。"
        - choose: go
          given: {to: allotments}
          say:
            en: "You promise to be tactful."
            zh: "你保证会注意分寸。"

    # What matters most is told only to someone who brings the evidence.
    replies:
      tells_a_fact:
        if: >-
          knows(who, fact) and fact.privacy == private and not aware(actor, fact)
          and (fact != loaded or (sinkers.holder == actor and aware(actor, no_rod)))

    endings:
      solved:
        if: judging.outcome == happened and knows(actor, loaded)
        say:
          en: "You have a quiet word with the Major behind the tea urn, and he withdraws on grounds of health. The rosette goes to Edith Crake. Everyone has the soup, carefully."
          zh: "你在茶桶后面跟少校悄悄谈了两句，他便以健康为由退出了比赛。红绶带归了他的老对手。大家都喝了那锅汤，喝得很小心。"
      unsolved:
        if: judging.outcome == happened
        say:
          en: "The prizes are given out with one cushion empty. The village will have a theory for every year to come, and you will be in most of them."
          zh: "奖发完了，那只垫子始终空着。往后每一年，村里都会有一种新说法，其中多半有你。"
