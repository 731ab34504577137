# The world is written in English, and `about.languages.zh` lays the Chinese over it. People go by their family names
# and no text gives them a pronoun, so that any part can be cast in any gender.

entities:
  Place:
    inn:
      name: The Pilots' Rest
      description: The only warm room on the island. Each pilot has a mug on a hook, and three mugs are turned to the wall.
    lighthouse:
      name: The lighthouse
      description: A hundred and twelve steps, a smell of paraffin, and a shelf of logbooks.
    boat_shed:
      name: The boat shed
      description: What the sea gave back of the cutter Tern lies here under a sail.
    pilot_house:
      name: The pilot house
      description: Charts, a wireless, and the long table at which the guild votes.
    bathhouse:
      name: The bathhouse porch
      description: A bench, a lamp and steam. By custom, nobody is called by their rank here.
    ice_road:
      name: The ice road
      description: A line of cut firs across the frozen sound, out to where the Tern went down.
  Person:
    you: {name: Alex Varde, age: 35, gender: nonbinary, is_player: true, has_vote: true, place: inn}
    aune:
      name: Sigrid Aune
      age: 39
      gender: female
      place: lighthouse
      tier: major
      has_vote: true
      goal: Never leave the lamp again, and somehow be forgiven without having to ask.
      outfit: two jerseys, and fingerless gloves
    brekke:
      name: Eirik Brekke
      age: 31
      gender: male
      place: boat_shed
      tier: major
      has_vote: true
      goal: Finish building a new cutter, and find the nerve to go out in it.
      outfit: a pilot's coat, too big, that was your brother's
    ilves:
      name: Kai Ilves
      age: 42
      gender: nonbinary
      place: inn
      tier: major
      goal: Write one honest report without ruining anyone.
      outfit: a town overcoat and borrowed boots
    strand:
      name: Halvard Strand
      age: 66
      gender: male
      place: pilot_house
      tier: supporting
      has_vote: true
      goal: Retire at the thaw with the guild and its pensions whole.
    moen:
      name: Ragna Moen
      age: 59
      gender: female
      place: inn
      tier: supporting
      has_vote: true
      goal: Learn how a husband died, whatever it costs.
    operator:
      name: Liv Tangen
      age: 27
      gender: female
      place: pilot_house
      has_vote: true
      goal: Get a good reference from Strand and a post on the mainland.
  Fact:
    finding:
      text: "The inquiry found that your brother wrecked the Tern by his own error, drowning himself and two others."
      privacy: public
    dark_lamp:
      text: The light was out for eleven minutes that night. Aune had fallen asleep, and rewrote the log.
      secret_of: aune
    the_helm:
      text: Brekke had the helm when the Tern struck. Your brother was below, trying to mend the steering.
      secret_of: brekke
    clause:
      text: If the guild is found at fault, Ilves has orders to stop the pensions of the drowned crew's families.
      secret_of: ilves
    rudder:
      text: Strand had your brother's written warning about the rudder chain, and sent the Tern out anyway.
      secret_of: strand
    unsigned: {text: It was Moen who wrote the unsigned letter that brought you here., secret_of: moen}
    last_call: {text: Your brother rang you on the night he died. You saw who it was and let it ring., secret_of: you}
    lawsuit: {text: The dead pilot's kin has come to sue the guild for all that it has., is_true: false, spreads: true}
  Trait:
    aune_watch: {who: aune, text: Accepts no comfort.}
    brekke_joke: {who: brekke, text: Makes a joke whenever the talk nears the water.}
    ilves_record: {who: ilves, text: Believes nothing that is not written down.}
  Faction:
    underwriters: {name: The Northern Underwriters, goal: Close the file on the Tern before the thaw., segments: 4}
  Hook:
    fresh_page: {text: One page of the lighthouse log is whiter than the others.}
    carbon: {text: Your brother kept a carbon of everything that he wrote. His locker has been painted shut.}
    lamp_on_ice: {text: Someone walks out along the ice road every night and leaves a lamp burning.}
  Scheduled:
    aurora: {text: The sky may clear for the northern lights., occasion: chance, odds: 70, due_at: 1410}
    burning: {text: Strand has the wreck hauled out to be burnt on the midwinter fire., hidden: true, due_at: 3720}

state:
  clock: 1110
  question: Shall the pilots' guild reopen the inquiry into the loss of the Tern?
  ballot_at: 5520
  pledge: [[moen, aye], [brekke, aye], [strand, nay]]
  leaning: [[aune, nay], [brekke, nay], [strand, nay], [moen, aye], [operator, nay]]
  knows:
    - [aune, dark_lamp]
    - [brekke, the_helm]
    - [ilves, clause]
    - [strand, clause]
    - [strand, rudder]
    - [operator, rudder]
    - [moen, unsigned]
    - [you, last_call]
    - [operator, lawsuit]
  stage: [[you, brekke, acquainted], [brekke, you, acquainted], [aune, brekke, friendly], [brekke, aune, friendly]]
  trust: [[moen, you, 2], [brekke, you, 1], [strand, you, -1], [operator, strand, 2]]
  tension: [[aune, you, 2], [moen, strand, 3]]
  identity:
    - [you, role, Heir to a drowned brother's seat in the guild]
    - [aune, role, The lighthouse keeper]
    - [aune, looks, "Grey before time, with eyes that keep going to the window"]
    - [brekke, role, Boatbuilder and the Tern's only survivor]
    - [brekke, looks, Sawdust in the hair and two fingers lost to the cold]
    - [ilves, role, An insurance assessor stranded by the ice]
    - [ilves, looks, Long and precise and never warm enough]
    - [strand, role, Master of the pilots' guild]
    - [moen, role, Keeps the inn and lost a husband on the Tern]
    - [operator, role, Works the wireless and files the guild's papers]
  voice:
    - [aune, surface, Gives the weather in place of an answer.]
    - [aune, inner, "Slow, complete sentences, long prepared."]
    - [brekke, surface, Cheerful and a little too loud.]
    - [brekke, inner, Tells it in the present tense.]
    - [ilves, surface, Courteous. Asks for dates.]
    - [ilves, inner, Wry and lonely. Asks about you.]
  routine:
    - [aune, evening, lighthouse]
    - [aune, afternoon, bathhouse]
    - [brekke, morning, boat_shed]
    - [brekke, night, ice_road]
    - [ilves, evening, inn]
    - [ilves, morning, pilot_house]
    - [strand, morning, pilot_house]
    - [moen, evening, inn]
    - [operator, evening, pilot_house]
  journey: [[inn, lighthouse, 30], [boat_shed, lighthouse, 25], [inn, ice_road, 40], [boat_shed, ice_road, 30]]

about:
  title: {en: Winter Light, zh: 冬灯岛}
  summary:
    en: >-
      A northern pilots' island, frozen in until spring. They blamed your brother for a wreck, and you have inherited
      his vote.
    zh: 北方的领航员小岛，封冻到开春。一场海难被算在了你哥哥头上，而你继承了他的那一票。
  tags: [winter, island, mystery, grief, slow_burn]
  content:
    grief: {en: grief, zh: 丧亲之痛}

  languages:
    zh:
      entities:
        Place:
          inn: {name: 领航员客栈, description: 全岛唯一暖和的屋子。每个领航员都有一只挂在钩上的杯子，其中三只朝着墙。}
          lighthouse: {name: 灯塔, description: 一百一十二级台阶，一股煤油味，一架子值班日志。}
          boat_shed: {name: 船棚, description: 大海还回来的那部分“燕鸥号”，就盖在一面旧帆底下。}
          pilot_house: {name: 领航所, description: 海图，电台，还有公会投票用的那张长桌。}
          bathhouse: {name: 澡堂门廊, description: 一条长凳，一盏灯，一团白汽。照老规矩，在这里谁也不称职务。}
          ice_road: {name: 冰路, description: 一行砍下的冷杉插在封冻的海峡上，一直通到“燕鸥号”沉没的地方。}
        Person:
          you: {name: 阿历克斯·瓦尔德}
          aune: {goal: 再也不离开那盏灯；盼着不必开口，就能得到原谅。, outfit: 两件毛衣，一副露指手套}
          brekke: {goal: 造好新的领航艇，再攒够胆量驾它出海。, outfit: 一件过大的领航员外套，原是你哥哥的}
          ilves: {goal: 写一份诚实的报告，又不毁掉任何人。, outfit: 城里的呢大衣，借来的靴子}
          strand: {goal: 保全公会和抚恤金，开冻就退休。}
          moen: {goal: 不管什么代价，都要弄清丈夫是怎么死的。}
          operator: {goal: 拿到斯特兰的推荐信，调到大陆去。}
        Fact:
          finding: {text: 调查认定，是你哥哥操作失误撞沉了“燕鸥号”，连他在内三人遇难。}
          dark_lamp: {text: 那一夜灯塔黑了十一分钟。奥讷睡着了，事后重抄了日志。}
          the_helm: {text: 触礁时掌舵的是布雷克。你哥哥当时在舱底抢修舵机。}
          clause: {text: 伊尔维斯接到了指示：一旦认定公会有责任，就停发遇难者家属的抚恤金。}
          rudder: {text: 斯特兰收到过你哥哥关于舵链的书面警告，却还是派“燕鸥号”出了海。}
          unsigned: {text: 把你叫到岛上来的那封匿名信，是莫恩写的。}
          last_call: {text: 出事那晚，哥哥给你打过电话。你看见是他，没有接。}
          lawsuit: {text: 死者的家属上岛，是要把公会告到倾家荡产。}
        Trait:
          aune_watch: {text: 不接受任何安慰。}
          brekke_joke: {text: 话头一靠近海，就开始说笑话。}
          ilves_record: {text: 没写在纸上的，一概不信。}
        Faction:
          underwriters: {name: 北方保险行, goal: 赶在开冻之前了结“燕鸥号”的案子。}
        Hook:
          fresh_page: {text: 灯塔日志里有一页，比别的页都白。}
          carbon: {text: 你哥哥写什么都留一份复写件。他的储物柜被人用油漆封死了。}
          lamp_on_ice: {text: 每天夜里都有人沿着冰路走出去，留下一盏点着的灯。}
        Scheduled:
          aurora: {text: 天也许会放晴，能看见极光。}
          burning: {text: 斯特兰叫人把残骸拖出来，要扔进冬至的篝火里烧掉。}
      state:
        question: 领航员公会是否重新调查“燕鸥号”海难？
        identity:
          - [you, role, 继承了亡兄在公会的席位]
          - [aune, role, 灯塔看守]
          - [aune, looks, 头发白得早，眼睛总往窗外去]
          - [brekke, role, 造船匠，“燕鸥号”唯一的生还者]
          - [brekke, looks, 头发里沾着木屑，冻掉了两根手指]
          - [ilves, role, 被冰困在岛上的保险理赔员]
          - [ilves, looks, 瘦长，一丝不苟，永远暖和不过来]
          - [strand, role, 领航员公会的会长]
          - [moen, role, 客栈老板，丈夫死在“燕鸥号”上]
          - [operator, role, 报务员，兼管公会的档案]
        voice:
          - [aune, surface, 不想回答，就报天气。]
          - [aune, inner, 说得很慢，句句完整，像是准备了很久。]
          - [brekke, surface, 乐呵呵的，嗓门稍嫌太大。]
          - [brekke, inner, 讲起那一夜，就像人还在船上。]
          - [ilves, surface, 彬彬有礼，凡事先问日期。]
          - [ilves, inner, 爱自嘲，很孤单，会问起你的事。]

  names:
    islanders:
      female:
        - {en: Liv Tangen, zh: 丽芙·唐根}
        - {en: Maren Holt, zh: 玛伦·霍尔特}
        - {en: Aino Rautio, zh: 艾诺·劳蒂奥}
        - {en: Turid Nesse, zh: 图丽德·内瑟}
        - {en: Edda Solvang, zh: 埃达·索尔旺}
      male:
        - {en: Jorn Eide, zh: 约恩·艾德}
        - {en: Mikkel Dahl, zh: 米克尔·达尔}
        - {en: Oskar Lepik, zh: 奥斯卡·莱皮克}
        - {en: Anders Myhre, zh: 安德斯·米勒}
        - {en: Tapio Salmi, zh: 塔皮奥·萨尔米}
      nonbinary:
        - {en: Lumi Koski, zh: 卢米·科斯基}
        - {en: Kim Rosvik, zh: 金·罗斯维克}
        - {en: Tuli Saar, zh: 图利·萨尔}
        - {en: Nor Hagen, zh: 诺尔·哈根}

  cast:
    aune:
      - gender: female
        weight: 3
        patch: {entities: {Person: {aune: {gender: female, name: {en: Sigrid Aune, zh: 西格丽德·奥讷}}}}}
      - gender: male
        weight: 3
        patch: {entities: {Person: {aune: {gender: male, name: {en: Sverre Aune, zh: 斯韦勒·奥讷}}}}}
      - gender: nonbinary
        patch: {entities: {Person: {aune: {gender: nonbinary, name: {en: Sol Aune, zh: 索尔·奥讷}}}}}
    brekke:
      - gender: female
        weight: 3
        patch: {entities: {Person: {brekke: {gender: female, name: {en: Eira Brekke, zh: 艾拉·布雷克}}}}}
      - gender: male
        weight: 3
        patch: {entities: {Person: {brekke: {gender: male, name: {en: Eirik Brekke, zh: 埃里克·布雷克}}}}}
      - gender: nonbinary
        patch: {entities: {Person: {brekke: {gender: nonbinary, name: {en: Eli Brekke, zh: 埃利·布雷克}}}}}
    ilves:
      - gender: female
        weight: 3
        patch: {entities: {Person: {ilves: {gender: female, name: {en: Kadri Ilves, zh: 卡德丽·伊尔维斯}}}}}
      - gender: male
        weight: 3
        patch: {entities: {Person: {ilves: {gender: male, name: {en: Kaarel Ilves, zh: 卡雷尔·伊尔维斯}}}}}
      - gender: nonbinary
        patch: {entities: {Person: {ilves: {gender: nonbinary, name: {en: Kai Ilves, zh: 凯·伊尔维斯}}}}}
    strand:
      - gender: female
        weight: 3
        patch: {entities: {Person: {strand: {gender: female, name: {en: Hedvig Strand, zh: 海德薇·斯特兰}}}}}
      - gender: male
        weight: 3
        patch: {entities: {Person: {strand: {gender: male, name: {en: Halvard Strand, zh: 哈尔瓦德·斯特兰}}}}}
      - gender: nonbinary
        patch: {entities: {Person: {strand: {gender: nonbinary, name: {en: Henny Strand, zh: 亨尼·斯特兰}}}}}
    moen:
      - gender: female
        weight: 3
        patch: {entities: {Person: {moen: {gender: female, name: {en: Ragna Moen, zh: 拉格娜·莫恩}}}}}
      - gender: male
        weight: 3
        patch: {entities: {Person: {moen: {gender: male, name: {en: Roald Moen, zh: 罗阿尔·莫恩}}}}}
      - gender: nonbinary
        patch: {entities: {Person: {moen: {gender: nonbinary, name: {en: Noa Moen, zh: 诺阿·莫恩}}}}}
    operator:
      - gender: female
        weight: 3
        patch: {entities: {Person: {operator: {gender: female, name: {name_from: islanders, gender: female}}}}}
      - gender: male
        weight: 3
        patch: {entities: {Person: {operator: {gender: male, name: {name_from: islanders, gender: male}}}}}
      - gender: nonbinary
        patch: {entities: {Person: {operator: {gender: nonbinary, name: {name_from: islanders, gender: nonbinary}}}}}

  modes:
    daily:
      title: {en: An ordinary night, zh: 寻常一夜}
      summary: {en: Three days to the ballot. There is time to get to know people., zh: 离投票还有三天，来得及慢慢认识人。}
    pressure:
      title: {en: The night before, zh: 投票前夜}
      summary: {en: The ballot is tomorrow and something has already gone wrong., zh: 明晚就投票，而且已经出事了。}
      patch: {state: {ballot_at: 2640}}

  openings:
    his_mug:
      modes: [daily]
      patch:
        entities:
          Person:
            moen: {present: true}
            ilves: {present: true}
            brekke:
              place: inn
              present: true
              mood:
                one_of:
                  - {en: Wants very much to be liked., zh: 很想让你喜欢自己。}
                  - {en: Has dreaded this meeting for a year., zh: 这次见面，已经怕了整整一年。}
      text:
        en: >-
          The last boat of the year has left you on the island, with an unsigned letter in your pocket: YOUR BROTHER DID
          NOT WRECK THE TERN. In three nights the guild votes on reopening the inquiry. At the inn, {Person.moen.name}
          takes down a mug that was turned to the wall, fills it and sets it before you, and the room goes quiet. A
          stranger in a town overcoat uncaps a pen. Then the door bangs, and {Person.brekke.name}, the only one who came
          back that night, stops dead on the mat, wearing your brother's coat.
        zh: >-
          今年的最后一班船把你留在了岛上。你口袋里揣着一封匿名信：“燕鸥号”不是你哥哥撞沉的。三天后，公会就要投票决定是否重查。客栈里，{Person.moen.name}取下一只朝墙挂着的杯子，倒满，放到你面前，满屋顿时没了声音。一个穿呢大衣的外乡人拧开了钢笔。这时门“砰”地一响，那一夜唯一活着回来的{Person.brekke.name}僵在门口，身上穿着你哥哥的外套。
      choices:
        - {en: Pull out a chair for Brekke., zh: 替布雷克拉开一把椅子。}
        - {en: Lay the letter on the table and ask who wrote it., zh: 把信放到桌上，问是谁写的。}
        - {en: Ask the stranger what there is to write down., zh: 问那个外乡人在记什么。}
    paraffin:
      modes: [daily]
      patch:
        entities:
          Person: {you: {place: lighthouse}, aune: {present: true}}
      text:
        en: >-
          Somebody had to carry the paraffin up, and you wanted to see the reef where they say your brother wrecked the
          Tern. The guild votes in three nights on whether to look into it again. {Person.aune.name}, the keeper, shows
          you the place without being asked. Four alarm clocks stand on the sill, set a quarter of an hour apart. Snow has
          begun to blow across the path. "North-east, and rising," says Aune. "You can go down now, or you can stay till
          it's over. I have a second cup somewhere."
        zh: >-
          煤油总得有人送上塔，而你也想看看那片礁石——都说你哥哥就是在那里撞沉了“燕鸥号”。三天后，公会要投票决定是否重查。没等你问，看守{Person.aune.name}就把地方指给了你。窗台上摆着四只闹钟，每只相差一刻钟。雪已经漫过了下山的小路。“东北风，还在涨。”奥讷说，“要么现在就下去，要么等它过去。我应该还有一只杯子。”
      choices:
        - {en: Stay and take the cup., zh: 留下来，接过那只杯子。}
        - {en: Ask about the clocks., zh: 问那些闹钟是做什么用的。}
        - {en: Ask to read the log for that night., zh: 请求看看那一夜的日志。}
    the_axe:
      modes: [pressure]
      tags: [conflict]
      patch:
        entities:
          Person:
            you: {place: boat_shed}
            strand: {place: boat_shed, present: true}
            brekke: {present: true, mood: {en: Close to breaking., zh: 快撑不住了。}}
          Scheduled: {burning: {hidden: false, due_at: 1320}}
        state: {tension: [[strand, you, 3]]}
      text:
        en: >-
          Tomorrow the guild votes on reopening the inquiry that blamed your brother. Tonight you follow a light to the
          boat shed, and find the sail pulled off the wreck of the Tern. "It goes on the midwinter fire at ten," says
          {Person.strand.name}, the guild's master. "People have looked at it long enough." The axe has been given to
          {Person.brekke.name}, the only survivor, who stands over the rudder and has not yet swung. Brekke looks at you
          as though hoping to be stopped.
        zh: >-
          那场调查把罪名安在了你哥哥头上，明天公会就要投票决定是否重查。今晚，你循着一点灯光走进船棚，看见盖着“燕鸥号”残骸的帆布已经掀开。“十点钟，送上冬至的篝火。”会长{Person.strand.name}说，“大家看它看得够久了。”斧头交在唯一的生还者{Person.brekke.name}手里。布雷克站在船舵跟前，迟迟没有劈下去，望着你，像是盼着有人来拦。
      choices:
        - {en: Stand between the axe and the rudder., zh: 挡在斧头和船舵之间。}
        - {en: Ask why it must be tonight., zh: 问为什么非得是今晚。}
        - {en: Run for the insurance assessor., zh: 跑去找那位保险理赔员。}
    the_release:
      modes: [pressure]
      patch:
        entities:
          Person: {ilves: {present: true}}
          Scheduled:
            settlement: {due_at: 2160, text: {en: The underwriters' offer lapses., zh: 保险行开出的条件到期作废。}}
      text:
        en: >-
          {Person.ilves.name}, the underwriters' assessor, has waited until the inn is empty. The paper on the table would
          strike your brother's name from the finding on the Tern: no fault, act of God. You need only sign by noon, and
          speak against a new inquiry at tomorrow's vote. "It is what you came for," Ilves says. "I am instructed to call
          it generous." The pen is held out, but not very far. "I am not instructed to say what happens if you refuse.
          You might ask me."
        zh: >-
          保险行的理赔员{Person.ilves.name}一直等到客栈里没了人才开口。桌上那份文件，可以把你哥哥的名字从“燕鸥号”的结论里抹掉：无人有责，纯属天灾。你只须在明天中午前签字，再在晚上投票时反对重查。“你上岛就是为了这个。”伊尔维斯说，“上面要我告诉你，条件很优厚。”钢笔递了过来，却没递多远。“至于不签会怎样，上面没让我说。不过，你可以问。”
      choices:
        - {en: Ask what happens if you refuse., zh: 问不签会怎样。}
        - {en: Say that you came for the truth., zh: 说你要的是真相。}
        - {en: Keep the paper until morning., zh: 收下文件，说明早答复。}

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
      his_mug:
        - choose: talk
          given: {who: brekke}
          events: [{event: feel, who: brekke, toward: actor, trust_by: 1, reason: how they began}]
          say:
            en: "Brekke sits, and starts to take off the coat. You say to keep it on. The room breathes again."
            zh: "对方坐下来，动手要脱那件外套。你说穿着吧。满屋的人这才喘过气来。"
        - choose: talk
          given: {who: moen}
          say:
            en: "Nobody has ever seen it before. Moen wipes a counter that is already dry."
            zh: "谁也没见过这封信。店主擦着本来就干的柜台。"
        - choose: talk
          given: {who: ilves}
          say:
            en: "“So far, that a mug was turned round.” The pen is capped again. “I am with the insurers. I am sorry about your brother.”"
            zh: "“到目前为止，只记了一只杯子被转了过来。”笔帽又扣上了，“我是保险行的。你兄弟的事，我很遗憾。”"
      paraffin:
        - choose: talk
          given: {who: aune}
          events: [{event: feel, who: aune, toward: actor, trust_by: 1, reason: how they began}]
          say:
            en: "The second cup has nails in it. You drink from it anyway, and watch the path disappear."
            zh: "第二只杯子里原本装着钉子。你照样用它喝了，看着小路被雪盖没。"
        - choose: talk
          given: {who: aune}
          say:
            en: "“I am a heavy sleeper,” says Aune. “I have been since that winter.” All four are wound tight."
            zh: "“我睡得沉。”守塔人说，“从那年冬天起才备的。”四只闹钟都上足了弦。"
        - say:
            en: "Aune fetches it at once. The page is in a fair, steady hand, and is the only one with no tea stain."
            zh: "日志立刻就拿来了。那一页字迹工整，也是整本里唯一没有茶渍的一页。"
      the_axe:
        - choose: talk
          given: {who: brekke}
          events: [{event: feel, who: brekke, toward: actor, trust_by: 1, reason: how they began}, {event: feel, who: strand, toward: actor, trust_by: -1, reason: how they began}]
          say:
            en: "Brekke lets the axe down as if it were asleep. Strand says that the fire can wait one night, and no longer."
            zh: "斧头被轻轻放下，像怕吵醒它似的。会长说，火可以等一晚，只等一晚。"
        - choose: talk
          given: {who: strand}
          say:
            en: "“It is the custom,” says Strand. Nobody else in the shed seems to have heard of it."
            zh: "“这是老规矩。”会长说。可船棚里别的人好像都没听说过。"
        - choose: go
          given: {to: inn}
          events: [{event: feel, who: ilves, toward: actor, trust_by: 1, reason: how they began}]
          say:
            en: "You run. Behind you there is no sound of an axe, and still none."
            zh: "你拔腿就跑。身后没有斧头声，一直没有。"
      the_release:
        - choose: talk
          given: {who: ilves}
          events: [{event: feel, who: ilves, toward: actor, trust_by: 1, reason: how they began}]
          say:
            en: "“Then somebody must explain why they were so eager to pay.” Ilves puts the pen away, and looks almost cheerful."
            zh: "“那就得有人解释，为什么这么急着赔钱。”对方收起笔，神情几乎称得上愉快。"
        - choose: take_side
          given: {side: aye}
          events: [{event: feel, who: ilves, toward: actor, trust_by: 1, reason: how they began}]
          say:
            en: "“I shall record that you were unreasonable,” says Ilves, with respect."
            zh: "“我会记下你不通情理。”对方说，语气里带着敬意。"
        - say:
            en: "You fold it into your coat. Ilves nods. “Read the date on it, when you have a moment.”"
            zh: "你把它折好放进外套。对方点点头：“有空的话，看看上面的日期。”"
