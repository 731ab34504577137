# The world is written in English, and `about.languages.zh` lays the Chinese over it. People go by their family names
# and no text gives them a pronoun, so that any part can be cast in any gender.

entities:
  Place:
    floor:
      name: The dance floor
      description: Sprung maple under a ceiling of painted kingfishers. The piano is flat above the top C.
    dressing_room:
      name: The dressing room
      description: One mirror for nine people, and a wall thin enough to hear the office through.
    office:
      name: The counting room
      description: A safe, a green lamp, and a window that looks down on the dancers.
    roof:
      name: The roof
      description: Behind the electric sign. The fog turns blue, then dark, then blue.
    noodle_boat:
      name: The noodle boat
      description: Moored under the customs bridge. Every band in town eats here at three in the morning.
    lodgings:
      name: Your lodgings
      description: A bed, a basin and a trunk that you have not unpacked.
  Person:
    you: {name: Robin Su, age: 28, gender: nonbinary, is_player: true, has_vote: true, place: floor}
    bai:
      name: Bai Luming
      age: 33
      gender: female
      place: dressing_room
      tier: major
      has_vote: true
      goal: Be heard by the record company's scout at the regatta ball, while there is still a voice to hear.
      outfit: silver from collar to floor, and felt slippers until the last moment
    duarte:
      name: Tomas Duarte
      age: 36
      gender: male
      place: floor
      tier: major
      has_vote: true
      goal: Get the band its back pay, and make up for last time.
      outfit: a dinner jacket whose lining is mostly pawn tickets
    qiao:
      name: Qiao Mo
      age: 29
      gender: nonbinary
      place: office
      tier: major
      has_vote: true
      goal: Stay out of prison, and hear one of those songs played right.
      outfit: sleeve guards, and ink on one cuff
    pell:
      name: Augustin Pell
      age: 57
      gender: male
      place: office
      tier: supporting
      goal: Take the regatta ball's receipts and be gone before the bailiffs come.
    rao:
      name: Rao Jinxiu
      age: 61
      gender: female
      place: dressing_room
      tier: supporting
      has_vote: true
      goal: Keep the doors open at any price, having nowhere else to go.
    bartender:
      name: Nadia Ferreira
      age: 41
      gender: female
      place: floor
      has_vote: true
      goal: Go on selling the smugglers' brandy without anyone counting the bottles.
  Fact:
    arrears: {text: Nobody at the Halcyon has been paid for eleven weeks., privacy: public}
    throat:
      text: A surgeon has told Bai to stop singing now or lose the voice by spring.
      secret_of: bai
    old_strike:
      text: Duarte gave the police the names that broke the musicians' strike six years ago.
      secret_of: duarte
    second_ledger:
      text: The wages exist. Qiao was made to forge the books, and the money is in Pell's steamer trunk.
      secret_of: qiao
    passage: {text: Pell has booked one passage on the liner that sails the morning after the ball., secret_of: pell}
    costume_store: {text: Rao has been sleeping in the costume store since the rent ran out., secret_of: rao}
    references: {text: You wrote your own letter from the conservatory. You never went there., secret_of: you}
    planted: {text: The new pianist reports to the management., is_true: false, spreads: true}
  Trait:
    bai_stage: {who: bai, text: Treats every room as an audience.}
    duarte_cause: {who: duarte, text: Takes any doubt for treachery.}
    qiao_margin: {who: qiao, text: Does as told and writes it down.}
  Faction:
    tide_office: {name: The Tide Office, goal: Call in Pell's debts and take the hall for a gaming house., segments: 4}
  Hook:
    unsigned_songs: {text: "Unsigned songs keep turning up in the piano stool, written on ledger paper."}
    last_pianist: {text: The last pianist left in the middle of a set. The coat is still on its peg.}
    table_nine: {text: "A retired police inspector takes table nine every night, and watches only the trumpet."}
  Scheduled:
    raid: {text: The excise officers may call., occasion: chance, odds: 40, due_at: 2640}
    porters: {text: Two porters come to the stage door for a steamer trunk., hidden: true, due_at: 3840}

state:
  clock: 1230
  question: Shall the company refuse to play the regatta ball until its wages are paid?
  ballot_at: 5700
  pledge: [[duarte, aye], [bai, aye], [rao, nay]]
  leaning: [[bai, nay], [duarte, aye], [qiao, nay], [rao, nay], [bartender, nay]]
  knows:
    - [bai, throat]
    - [duarte, old_strike]
    - [pell, old_strike]
    - [qiao, second_ledger]
    - [pell, second_ledger]
    - [pell, passage]
    - [rao, costume_store]
    - [bai, costume_store]
    - [you, references]
    - [bartender, planted]
  stage: [[you, duarte, acquainted], [duarte, you, acquainted], [bai, rao, close], [rao, bai, close]]
  trust: [[duarte, you, 1], [bai, rao, 4], [rao, pell, 3], [qiao, pell, -3]]
  tension: [[duarte, pell, 4], [bai, duarte, 2]]
  identity:
    - [you, role, The new pianist]
    - [bai, role, The singer whose name is on the sign]
    - [bai, looks, Very still until the light comes on]
    - [duarte, role, Plays the trumpet and leads the band]
    - [duarte, looks, "Broad, with a scarred lip and a foot that is always counting"]
    - [qiao, role, The bookkeeper]
    - [qiao, looks, Slight and watchful behind mended spectacles]
    - [pell, role, Owns the Halcyon and calls everyone family]
    - [rao, role, Has run the wardrobe for thirty years]
    - [bartender, role, Keeps the bar and everybody's slate]
  voice:
    - [bai, surface, Lazy and amused. Calls everyone "maestro".]
    - [bai, inner, "A whisper, to save the voice, and very practical."]
    - [duarte, surface, "Makes speeches, even about lunch."]
    - [duarte, inner, Tired. Asks what you would have done.]
    - [qiao, surface, Answers in figures.]
    - [qiao, inner, Talks fast about music and forgets to be afraid.]
  routine:
    - [bai, evening, dressing_room]
    - [bai, night, roof]
    - [duarte, afternoon, floor]
    - [duarte, night, noodle_boat]
    - [qiao, afternoon, office]
    - [qiao, night, floor]
    - [pell, evening, office]
    - [rao, night, dressing_room]
    - [bartender, evening, floor]
  journey: [[floor, noodle_boat, 15], [floor, lodgings, 20], [noodle_boat, lodgings, 15]]

about:
  title: {en: The Halcyon, zh: 翠鸟舞厅}
  summary:
    en: >-
      A dance hall in a foggy free port, 1934. You are the new pianist, nobody has been paid, and there is talk of a
      strike.
    zh: 一九三四年，雾中自由港的一家舞厅。你是新来的琴师，人人都被欠着薪水，后台正在商量罢演。
  tags: [period, music, workplace, crime, substances]
  content:
    crime: {en: crime, zh: 犯罪}

  languages:
    zh:
      entities:
        Place:
          floor: {name: 舞池, description: 枫木弹簧地板，天花板上画满翠鸟。那架钢琴一到高音区就偏低。}
          dressing_room: {name: 化妆间, description: 九个人合用一面镜子。板壁很薄，账房里说什么都听得见。}
          office: {name: 账房, description: 一只保险柜，一盏绿罩灯，一扇俯看舞池的小窗。}
          roof: {name: 天台, description: 在霓虹招牌背后。雾一阵蓝，一阵黑，又一阵蓝。}
          noodle_boat: {name: 面艇, description: 泊在海关桥下。凌晨三点，全城的乐手都在这里吃面。}
          lodgings: {name: 你的亭子间, description: 一张床，一只脸盆，一口还没打开的箱子。}
        Person:
          you: {name: 苏若冰}
          bai: {goal: 趁嗓子还在，让唱片公司的人在赛船舞会上听见自己。, outfit: 一身银色，不到上台不肯换下毡拖鞋}
          duarte: {goal: 替乐队讨回欠薪，也还上当年欠下的那笔债。, outfit: 一件晚礼服，里袋塞满了当票}
          qiao: {goal: 别坐牢；再听人把那些歌好好弹一回。, outfit: 戴着袖套，一边袖口沾着墨水}
          pell: {goal: 卷走赛船舞会的进账，赶在封门之前脱身。}
          rao: {goal: 无论如何不能让舞厅关门，因为已经无处可去。}
          bartender: {goal: 接着卖走私的白兰地，别让人来点酒瓶。}
        Fact:
          arrears: {text: 翠鸟舞厅已经十一个礼拜没发薪水了。}
          throat: {text: 大夫告诉白老板：再不停唱，开春嗓子就废了。}
          old_strike: {text: 六年前乐师罢工，是杜阿特把名单交给了巡捕房。}
          second_ledger: {text: 薪水其实一直都在。小乔被逼着做了假账，钱就锁在佩尔的大衣箱里。}
          passage: {text: 佩尔订好了一张船票，舞会第二天一早就开船。}
          costume_store: {text: 饶师傅交不起房租，早就偷偷睡在戏服间里了。}
          references: {text: 音乐院那封推荐信是你自己写的，你一天也没在那里念过。}
          planted: {text: 新来的琴师是东家安插的耳目。}
        Trait:
          bai_stage: {text: 走到哪里，都当底下坐着观众。}
          duarte_cause: {text: 谁有一点犹豫，就当谁是叛徒。}
          qiao_margin: {text: 叫做什么就做什么，然后一笔一笔记下来。}
        Faction:
          tide_office: {name: 听潮会, goal: 逼佩尔还债，把舞厅收过来开赌场。}
        Hook:
          unsigned_songs: {text: 琴凳里总是冒出没署名的歌谱，都写在账簿纸上。}
          last_pianist: {text: 上一任琴师弹到一半就走了，大衣至今挂在钩上。}
          table_nine: {text: 一个退休的探长夜夜坐九号桌，只盯着小号看。}
        Scheduled:
          raid: {text: 缉私队可能上门。}
          porters: {text: 两个脚夫来到后门，说是来抬一口大衣箱。}
      state:
        question: 欠薪不结清，全班是否罢演赛船舞会？
        identity:
          - [you, role, 新来的琴师]
          - [bai, role, 名字挂在霓虹灯上的台柱]
          - [bai, looks, 灯不亮的时候，整个人一动不动]
          - [duarte, role, 小号手，乐队领班]
          - [duarte, looks, 宽肩膀，嘴唇上有道疤，脚尖永远在打拍子]
          - [qiao, role, 舞厅的账房]
          - [qiao, looks, 瘦削，修过的眼镜后面一双留神的眼睛]
          - [pell, role, 舞厅的东家，管谁都叫自家人]
          - [rao, role, 管了三十年戏服]
          - [bartender, role, 管着酒吧，也管着每个人的赊账]
        voice:
          - [bai, surface, 懒洋洋的，带点笑，见谁都叫“大师”。]
          - [bai, inner, 为了省嗓子只用气声，句句实在。]
          - [duarte, surface, 连午饭吃什么都能讲成一篇演说。]
          - [duarte, inner, 很疲惫，会问换了你怎么办。]
          - [qiao, surface, 问什么都用数目回答。]
          - [qiao, inner, 一谈曲子就越说越快，忘了害怕。]

  names:
    free_port:
      female:
        - {en: Nadia Ferreira, zh: 娜佳·费雷拉}
        - {en: Xue Manli, zh: 薛曼丽}
        - {en: Odette Karam, zh: 奥黛特·卡拉姆}
        - {en: Yin Peifang, zh: 殷佩芳}
        - {en: Dora Lisovska, zh: 朵拉·利索夫斯卡}
      male:
        - {en: Emil Haddad, zh: 埃米尔·哈达德}
        - {en: Shao Jingtang, zh: 邵景棠}
        - {en: Benito Salonga, zh: 贝尼托·萨隆加}
        - {en: Kang Shouyi, zh: 康守义}
        - {en: Lev Abramov, zh: 列夫·阿布拉莫夫}
      nonbinary:
        - {en: Sacha Morel, zh: 萨沙·莫雷尔}
        - {en: Mei Yusheng, zh: 梅雨笙}
        - {en: Kit Rosario, zh: 基特·罗萨里奥}
        - {en: Yan Qiushui, zh: 严秋水}

  cast:
    bai:
      - gender: female
        weight: 3
        patch: {entities: {Person: {bai: {gender: female, name: {en: Bai Luming, zh: 白露明}}}}}
      - gender: male
        weight: 3
        patch: {entities: {Person: {bai: {gender: male, name: {en: Bai Yunsheng, zh: 白云笙}}}}}
      - gender: nonbinary
        patch: {entities: {Person: {bai: {gender: nonbinary, name: {en: Bai Shuang, zh: 白霜}}}}}
    duarte:
      - gender: female
        weight: 3
        patch: {entities: {Person: {duarte: {gender: female, name: {en: Ines Duarte, zh: 伊内丝·杜阿特}}}}}
      - gender: male
        weight: 3
        patch: {entities: {Person: {duarte: {gender: male, name: {en: Tomas Duarte, zh: 托马斯·杜阿特}}}}}
      - gender: nonbinary
        patch: {entities: {Person: {duarte: {gender: nonbinary, name: {en: Cris Duarte, zh: 克里斯·杜阿特}}}}}
    qiao:
      - gender: female
        weight: 3
        patch: {entities: {Person: {qiao: {gender: female, name: {en: Qiao Wenxin, zh: 乔文馨}}}}}
      - gender: male
        weight: 3
        patch: {entities: {Person: {qiao: {gender: male, name: {en: Qiao Wenyuan, zh: 乔文远}}}}}
      - gender: nonbinary
        patch: {entities: {Person: {qiao: {gender: nonbinary, name: {en: Qiao Mo, zh: 乔默}}}}}
    pell:
      - gender: female
        weight: 3
        patch: {entities: {Person: {pell: {gender: female, name: {en: Cornelia Pell, zh: 科妮莉亚·佩尔}}}}}
      - gender: male
        weight: 3
        patch: {entities: {Person: {pell: {gender: male, name: {en: Augustin Pell, zh: 奥古斯丁·佩尔}}}}}
      - gender: nonbinary
        patch: {entities: {Person: {pell: {gender: nonbinary, name: {en: Evelyn Pell, zh: 伊夫林·佩尔}}}}}
    rao:
      - gender: female
        weight: 3
        patch: {entities: {Person: {rao: {gender: female, name: {en: Rao Jinxiu, zh: 饶锦绣}}}}}
      - gender: male
        weight: 3
        patch: {entities: {Person: {rao: {gender: male, name: {en: Rao Jintang, zh: 饶锦堂}}}}}
      - gender: nonbinary
        patch: {entities: {Person: {rao: {gender: nonbinary, name: {en: Rao Jin, zh: 饶锦}}}}}
    bartender:
      - gender: female
        weight: 3
        patch: {entities: {Person: {bartender: {gender: female, name: {name_from: free_port, gender: female}}}}}
      - gender: male
        weight: 3
        patch: {entities: {Person: {bartender: {gender: male, name: {name_from: free_port, gender: male}}}}}
      - gender: nonbinary
        patch: {entities: {Person: {bartender: {gender: nonbinary, name: {name_from: free_port, gender: nonbinary}}}}}

  modes:
    daily:
      title: {en: An ordinary night, zh: 寻常一夜}
      summary: {en: Three days to the ballot. There is time to get to know people., zh: 离投票还有三天，来得及慢慢认识人。}
    pressure:
      title: {en: The night before, zh: 投票前夜}
      summary: {en: The ballot is tomorrow and something has already gone wrong., zh: 明晚就投票，而且已经出事了。}
      patch: {state: {ballot_at: 2820}}

  openings:
    a_third_lower:
      modes: [daily]
      patch:
        entities:
          Person: {you: {place: dressing_room}, bai: {present: true}}
      text:
        en: >-
          It is ten minutes to your first set at the Halcyon, and the star has sent for you. {Person.bai.name} speaks to
          the mirror. "They will have told you that nobody gets paid, and that we vote on a strike in three nights. Never
          mind that. The last number is written in E flat. You will play it in C, and if the bandleader asks, the mistake
          was yours." A handkerchief goes quickly into a drawer. In the glass, Bai's eyes meet yours at last. "Well,
          maestro?"
        zh: >-
          离你在翠鸟舞厅的头一场还有十分钟，台柱把你叫了去。{Person.bai.name}对着镜子说话：“想必有人告诉你了，这里发不出薪水，三天后要投票罢演。那些先不管。压轴那支歌，谱上是降E调，你给我弹成C调。领班要是问起来，就说是你弹错了。”一方手帕飞快地塞进了抽屉。镜子里，白老板这才抬眼看你。“怎么样，大师？”
      choices:
        - {en: Agree and ask no questions., zh: 答应下来，什么也不问。}
        - {en: Ask what is wrong with E flat., zh: 问降E调有什么不妥。}
        - {en: Say that you will not lie to the bandleader., zh: 说你不想对领班撒谎。}
    ledger_paper:
      modes: [daily]
      patch:
        entities:
          Person:
            qiao:
              place: floor
              present: true
              mood:
                one_of:
                  - {en: Mortified and unable to leave., zh: 窘得要命，脚却挪不动。}
                  - {en: Happier than in months., zh: 好几个月没这么高兴过了。}
            duarte: {place: noodle_boat}
          Hook: {unsigned_songs: {state: surfaced}}
      text:
        en: >-
          Fog has kept the customers away, and the band has gone off to argue about wages: the strike vote is in three
          nights. In the piano stool you find a waltz with no name on it, written on ledger paper, and you try it over.
          It is very good. Eight bars from the end, a voice behind you says, "That's a B natural." It is
          {Person.qiao.name}, the bookkeeper, who is known to have no ear at all, holding the cash box and turning slowly
          red.
        zh: >-
          大雾天没有客人，乐队都出去吵欠薪的事了——三天后就要投票罢演。你在琴凳里翻到一支没署名的圆舞曲，写在账簿纸上，便随手弹了起来。写得真好。弹到倒数第八小节，身后有人说：“那个音要还原。”是账房{Person.qiao.name}，全舞厅公认的音盲，此刻抱着钱箱，脸正一点一点红起来。
      choices:
        - {en: Move over and make room on the stool., zh: 往旁边挪一挪，让出半张琴凳。}
        - {en: Play it again correctly and say nothing., zh: 不点破，照着改过的音再弹一遍。}
        - {en: Ask what is in the cash box., zh: 问钱箱里还剩多少。}
    the_informer:
      modes: [pressure]
      tags: [conflict]
      patch:
        entities:
          Person:
            you: {place: noodle_boat}
            duarte: {place: noodle_boat, present: true}
            bartender: {place: noodle_boat, present: true}
        state:
          knows: [[duarte, planted], [you, planted]]
          trust: [[duarte, you, -1]]
          tension: [[duarte, you, 3]]
          good_name: [[you, -1]]
      text:
        en: >-
          The strike vote is tomorrow night. It was meant to be a secret, and this afternoon the owner wished the band
          luck with it. Now nobody on the noodle boat is eating. {Person.duarte.name}, the bandleader, lays your letter
          from the conservatory between the bowls. "Three weeks you've been with us, and I can't find a soul who knew you
          before." You told the owner nothing. You did, however, write that letter yourself. Across the table,
          {Person.bartender.name} from the bar has become very interested in the river.
        zh: >-
          明晚投票罢演，本是瞒着东家的，可今天下午，东家竟笑着祝乐队“投票顺利”。此刻面艇上没有一个人动筷子。领班{Person.duarte.name}把你那封音乐院的推荐信摊在碗碟中间：“你来了三个礼拜，我愣是找不到一个从前认识你的人。”你没有告过密。可那封信，的确是你自己写的。桌子对面，管酒吧的{Person.bartender.name}忽然专心看起了河水。
      choices:
        - {en: Tell the truth about the letter., zh: 把推荐信的实情说出来。}
        - {en: Promise to find the informer by tomorrow., zh: 许诺明天之前查出告密的人。}
        - {en: Ask who first pointed at you., zh: 反问是谁头一个怀疑你的。}
    the_trunk:
      modes: [pressure]
      tags: [coercion]
      patch:
        entities:
          Person: {you: {place: office}, pell: {present: true}, qiao: {present: true}}
        state:
          knows: [[pell, references]]
          leverage: [[pell, you, {en: Knows that your reference is forged., zh: 知道你的推荐信是假的。}]]
      text:
        en: >-
          "The conservatory has never heard of you," says {Person.pell.name} warmly, "and I don't mind a bit. We're
          family." The owner of the Halcyon is sitting on a new steamer trunk. "Only, the family votes tomorrow on
          whether to strike, and I should so like to know who is for it." At the desk, {Person.qiao.name} the bookkeeper
          goes on adding a column, then tilts the blotter toward you. On it, in pencil: DON'T. ROOF, MIDNIGHT.
        zh: >-
          “音乐院说，从来没有你这么个学生。”{Person.pell.name}说得和颜悦色，“我一点也不介意，自家人嘛。”这位东家正坐在一口崭新的大衣箱上。“只是自家人明晚要投票罢演，我很想知道，都有谁赞成。”账房{Person.qiao.name}伏在桌上照旧算账，手底下却把吸墨纸朝你斜了斜。上面用铅笔写着：别说。半夜，天台。
      choices:
        - {en: Refuse to name anyone., zh: 一个名字也不给。}
        - {en: Ask for a night to think it over., zh: 说要回去想一晚。}
        - {en: Admire the trunk and ask who is travelling., zh: 夸那口箱子，问是谁要出远门。}

  player: you
  character:
    name: Person.you.name
    age: Person.you.age
    gender: Person.you.gender
    looks: identity(you, looks)
    title: identity(you, role)
    background: identity(you, history)
  preferences:
    pace: pace
    intensity: intensity
    narration: narration
    inner_view: inner_view
    hints: hints
    offscreen_simulation: offscreen_simulation

  guide:
    en: |-
      Everyone here is an adult. You may give your own name, age and gender, and say what you want left out.
      A question goes to a secret ballot soon. Take a side, and win people over: what they say is not always how they vote.
      People who trust you will tell you things. Repeating a confidence can turn a vote, but word gets back.
      Promises that you keep raise your good name, and a good name makes you easier to believe.
      Romance is up to you. Nothing intimate happens unless you say yes, and you can say "pause" at any moment.
    zh: |-
      这里的每个人都是成年人。你可以自定姓名、年龄和性别，也可以说明不想看到什么。
      有件大事很快要付诸无记名投票。选好立场，去争取别人吧——不过，嘴上说的未必就是票上写的。
      信任你的人会对你说心里话。把它传出去也许能扭转一票，但话迟早会传回本人耳朵里。
      说到做到，口碑就好；口碑好，别人才更肯信你。
      谈不谈感情，全看你。你不点头，就不会有任何亲密的事发生；你也随时可以说“暂停”。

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
      a_third_lower:
        - choose: talk
          given: {who: bai}
          events: [{event: feel, who: bai, toward: actor, trust_by: 1, reason: how they began}]
          say:
            en: "“A pianist who can keep quiet,” says Bai. “We must not let you starve.”"
            zh: "“会闭嘴的琴师，”白老板说，“可不能让你饿死。”"
        - choose: talk
          given: {who: bai}
          say:
            en: "“It is a vulgar key.” The drawer with the handkerchief is pushed a little further shut."
            zh: "“那个调俗气。”放手帕的抽屉又被往里推了推。"
        - events: [{event: feel, who: duarte, toward: actor, trust_by: 1, reason: how they began}]
          say:
            en: "“How restful, an honest person.” Bai turns back to the glass. “Then do not let yourself be asked.”"
            zh: "“老实人，真叫人省心。”对方转回镜子，“那就别让人问到你。”"
      ledger_paper:
        - choose: talk
          given: {who: qiao}
          events: [{event: feel, who: qiao, toward: actor, trust_by: 1, reason: how they began}]
          say:
            en: "Qiao sits on the last three inches of the stool, and plays the B natural with one finger."
            zh: "对方只坐了琴凳的一个边，用一根手指按下那个还原 B。"
        - choose: talk
          given: {who: qiao}
          say:
            en: "You play it through. When you look round, Qiao has put the cash box down, perhaps for the first time."
            zh: "你从头弹到尾。回头看时，那只钱箱已经放下了，也许是头一回。"
        - say:
            en: "“Receipts,” says Qiao. It does not rattle."
            zh: "“单据。”对方说。箱子里一点响动也没有。"
      the_informer:
        - choose: talk
          given: {who: duarte}
          events: [{event: feel, who: duarte, toward: actor, trust_by: 1, reason: how they began}]
          say:
            en: "There is a silence. Then Duarte laughs. “Nobody would send a spy with such a bad forgery.” The matter is not closed."
            zh: "一阵沉默，随后领班笑了。“谁会派个连假信都写不像的探子来。”不过这事还没完。"
        - choose: talk
          given: {who: duarte}
          say:
            en: "“Tomorrow, then.” Duarte keeps the letter."
            zh: "“那就明天。”信没有还给你。"
        - choose: talk
          given: {who: bartender}
          say:
            en: "Nobody answers, but two people glance toward the same end of the table."
            zh: "没人答话，却有两个人朝桌子的同一头瞟了一眼。"
      the_trunk:
        - events: [{event: feel, who: qiao, toward: actor, trust_by: 2, reason: how they began}, {event: feel, who: pell, toward: actor, trust_by: -1, reason: how they began}]
          say:
            en: "“Loyal! I do like that.” Pell pats the trunk. At the desk, the pencil underlines something."
            zh: "“讲义气！我就喜欢这样的。”老板拍了拍箱子。账桌那边，铅笔在什么字下面画了一道。"
        - choose: talk
          given: {who: pell}
          say:
            en: "“Take two,” says Pell, and then, after some arithmetic, “No. One.”"
            zh: "“两晚都行。”老板说完，心里算了算，“不，一晚。”"
        - choose: talk
          given: {who: pell}
          say:
            en: "“This? For costumes.” It has a shipping label, turned to the wall."
            zh: "“这个？装戏服的。”箱子上贴着船运标签，那一面朝着墙。"
