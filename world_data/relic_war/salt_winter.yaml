# A short, hard campaign: three days, and the enemy already has the relic. The `Scheduled` entries are its timeline.

entities:
  Place:
    lazaret:
      name: The Lazaret
      description: A fever hospital on the lowest ground in the city, with three hundred beds.
      at_stake: true
    granary:
      name: Granary Wharf
      description: Nobody lives here. It holds all the bread that the city has until spring.
      at_stake: true
    fort:
      name: Fort Patience
      description: The garrison's keep. Its guns point at the city, to hold the quarantine.
    ice_fair:
      name: The Ice Fair
      description: Smugglers' tents on the frozen mud, where breath is sold in stone jars.
      sells_mana: true
    hulk: {name: The hulk Clemency, description: "A prison ship that sank at anchor, upright now and sheathed in ice."}
    tally_house:
      name: The Tally House
      description: Three green lamps burn through the frost. The clerks have begun to feed the stove with records.
      has_hook: true

  Person:
    nurse:
      name: Ketta Voll
      age: 38
      gender: female
      is_player: true
      place: lazaret
      tier: major
      mana: 6
      goal: Keep three hundred patients out of the sea.
    carter:
      name: Pim Harrowgate
      age: 22
      gender: male
      place: ice_fair
      tier: supporting
      goal: Earn a passage out, using the only pass that opens every gate.
    colonel:
      name: Colonel Isaude Renn
      age: 55
      gender: female
      place: fort
      tier: major
      mana: 9
      goal: Drown the Lazaret, end the fever, and save the grain.
    smuggler:
      name: Jackdaw Finch
      age: 44
      gender: nonbinary
      place: ice_fair
      tier: major
      goal: Drown the granary, and sell a hidden store of flour at any price.
    chaplain:
      name: Brother Aumery
      age: 69
      gender: male
      place: lazaret
      tier: supporting
      goal: Say the names of the hulk's dead before the fever takes his memory.
    skater:
      name: The Skater
      age: 20
      gender: male
      place: lazaret
      tier: major
      nature: risen
      vigour: 4
      mana: 5
      goal: Deliver the pardon that he was carrying when the ice broke.
    gunner:
      name: The Gunner
      age: 47
      gender: female
      place: fort
      tier: major
      nature: risen
      vigour: 4
      mana: 10
      goal: Be given one order that she can be proud of.
    forger:
      name: The Forger
      age: 60
      gender: male
      place: hulk
      tier: major
      nature: risen
      vigour: 4
      mana: 7
      goal: Find a summoner, any summoner, and make the fort pay for the hulk.

  Purse:
    ward_box: {name: The ward's alms box, owner: nurse, coins: 50}
    carter_purse: {name: Carter's purse, owner: carter, coins: 110}
    pay_chest: {name: The garrison's pay chest, owner: colonel, coins: 2000}
    money_belt: {name: Finch's money belt, owner: smuggler, coins: 900}

  Item:
    plumb: {name: The Plumb, holder: colonel, is_relic: true}
    pardon: {name: "A pardon, sealed in wax", holder: skater}
    gate_pass: {name: The dead-cart's pass, holder: carter}
    muster: {name: The hulk's muster book, place: hulk, hidden: true}

  Fact:
    decree:
      text: The Colonel has the Plumb, and has posted notice that the Lazaret will be given to the sea.
      privacy: public
    fired_on: {text: "The hulk did not founder. The fort sank it to stop a fever, an hour before its pardon came."}
    flour: {text: Finch has enough flour under the Ice Fair to feed the city for six weeks.}
    bad_well: {text: "The fever comes from the fort's own cistern, so drowning the sick will not end it."}
    third_way:
      text: The sea comes for its uncounted dead. If every champion is named and none is destroyed, it takes no ward.
    poisoners: {text: "The nurses keep the fever going, for the extra rations.", is_true: false, spreads: true}

  Scheduled:
    boards: {text: Soldiers board up the doors of the Lazaret., due_at: 1080}
    bargain: {text: "If the Forger is still unbound, Finch ties a cord to him.", due_at: 1380, hidden: true}
    ration: {text: The bread ration is halved., due_at: 1920}
    blizzard:
      text: A blizzard blinds the fort's sentries until morning.
      due_at: 2700
      hidden: true
      occasion: chance
      odds: 70
    last_words: {text: Brother Aumery's fever peaks. After this he remembers no names., due_at: 3060, hidden: true}
    march: {text: The Colonel marches the Plumb from the fort to the Tally House., due_at: 3840}

  Beat:
    notice: {title: The notice on the door}

  Objective:
    reach_colonel: {text: "Find a way to the Colonel, or to what she carries.", beat: notice}

  Threat:
    boarding: {text: At dusk nobody will get in or out of the Lazaret., beat: notice}

  Faction:
    garrison: {name: The garrison, goal: Seal every street between the fort and the Tally House., progress: 2}
    bread_queue:
      name: The bread queue
      goal: Storm the granary, or the Lazaret, whichever is blamed last.
      segments: 4

  Hook:
    white_bread: {text: A patient is brought in with fresh white bread in his coat.}
    sick_soldiers: {text: "The dead-cart is called to the fort at night, and paid to say nothing."}
    salute: {text: "The Gunner salutes the hulk each dawn, and will not say why."}

  Trait:
    duty: {who: colonel, text: "Never takes back an order, but always reads the evidence."}

state:
  clock: 540
  slack_at: 3960
  flood_at: 4200
  contract: [[nurse, skater], [colonel, gunner]]
  debt: [[carter, smuggler, 200]]
  journey:
    - [lazaret, ice_fair, 20]
    - [lazaret, granary, 15]
    - [lazaret, fort, 45]
    - [lazaret, tally_house, 30]
    - [lazaret, hulk, 60]
    - [ice_fair, granary, 35]
    - [ice_fair, fort, 35]
    - [ice_fair, tally_house, 30]
    - [ice_fair, hulk, 40]
    - [granary, fort, 30]
    - [granary, tally_house, 45]
    - [granary, hulk, 75]
    - [fort, tally_house, 40]
    - [fort, hulk, 50]
    - [tally_house, hulk, 70]
  routine:
    - [colonel, afternoon, granary]
    - [colonel, evening, fort]
    - [gunner, afternoon, granary]
    - [gunner, evening, fort]
    - [forger, evening, ice_fair]
    - [forger, morning, hulk]
  identity:
    - [nurse, role, Night nurse at the Lazaret]
    - [carter, role, Driver of the dead-cart]
    - [colonel, role, Commander of the quarantine]
    - [smuggler, role, Master of the Ice Fair]
    - [chaplain, role, "A patient, once chaplain of the hulk"]
    - [skater, looks, "A courier's jacket, blue lips and bone skates"]
    - [gunner, looks, "An old uniform, with its pockets full of shot"]
    - [forger, looks, "Leg irons, and beautiful hands"]
  secret:
    - [skater, true_name, Emeric Sool]
    - [skater, hidden_power, Thin Ice (any floor that he has crossed gives way under the next foot)]
    - [gunner, true_name, Hedda Brannock]
    - [gunner, hidden_power, Ranging Shot (a shell fired nineteen years ago lands where she points)]
    - [forger, true_name, Lazar Quennell]
    - [forger, hidden_power, "Fair Copy (he writes out his foe, and the copy strikes first)"]
    - [colonel, motive, Her own son lies in the Lazaret under a false name]
    - [gunner, motive, "She fired on the hulk, and afterwards walked into the sea"]
  potency: [[gunner, hidden_power, 4]]
  knows:
    - [gunner, fired_on]
    - [forger, fired_on]
    - [chaplain, fired_on]
    - [chaplain, third_way]
    - [smuggler, flour]
    - [smuggler, poisoners]
  rank:
    - [nurse, wits, 2]
    - [nurse, presence, 2]
    - [carter, finesse, 2]
    - [carter, might, 1]
    - [carter, presence, 1]
    - [colonel, presence, 3]
    - [colonel, wits, 2]
    - [smuggler, wits, 3]
    - [skater, might, 2]
    - [skater, finesse, 4]
    - [gunner, might, 4]
    - [forger, might, 2]
  trust: [[skater, nurse, 2], [gunner, colonel, 1], [chaplain, nurse, 3]]
  leverage: [[smuggler, carter, Finch can tell the fort what else rides in the dead-cart.]]
  voice:
    - [skater, surface, "Breathless, and always asking the time."]
    - [gunner, surface, Answers in ranges and bearings.]
    - [forger, surface, "Charming, and offers a different name each time."]
    - [colonel, surface, "Quiet, and has not slept."]

about:
  title: {en: The Salt Winter, zh: 盐冬}
  summary:
    en: >-
      Three days in a frozen, quarantined city. The sea must have the hospital or the bread, and the army has the
      Plumb.
    zh: 冰封围城中的三天。海要带走医院或粮食，而定潮锤在军队手里。
  tags: [campaign, heist, winter, illness, violence]
  content:
    illness: {en: illness, zh: 疾病}
  guide:
    en: >-
      Champions are the drowned, and live on breath (mana) that a summoner lends them. A summoner has three knots,
      each a command that cannot be refused. Learn a champion's true name to gain an edge, or to lay them to rest.
      Bring the Plumb to the Tally House at slack water, and choose what the sea takes. Look up any word you meet.
    zh: 斗士是归来的溺亡者，靠召唤者借出的气息（魔力）行动。召唤者有三个绳结，每个都是一道不可违抗的命令。得知斗士的真名，便能在战斗中占优，或让其安息。平潮时把定潮锤带到名册楼，决定海带走什么。遇到不懂的词，随时可以查。
  player: nurse
  character:
    name: Person.nurse.name
    age: Person.nurse.age
    gender: Person.nurse.gender
    title: identity(nurse, role)
    background: identity(nurse, history)
  preferences:
    pace: pace
    intensity: intensity
    narration: narration
    hints: hints
    offscreen_simulation: offscreen_simulation

  modes:
    summoner:
      title: {en: The nurse who holds the Skater's cord, zh: 牵着滑冰人绳子的护士}
      summary: {en: "Your champion is fast, and no match for theirs.", zh: 你的斗士很快，却不是对方的对手。}
    champion:
      title: {en: "The Gunner, who serves the Colonel", zh: 为上校效命的炮手}
      summary:
        en: You are the strongest piece, on what may be the wrong side.
        zh: 你是最强的棋子，却未必站在对的一边。
      player: gunner
      character: {age: Person.gunner.age}
      patch:
        entities:
          Person: {nurse: {is_player: false}, gunner: {is_player: true}}
          Objective:
            reach_colonel:
              text: {en: Decide how far you will follow the Colonel., zh: 想清楚你愿意跟上校走到哪一步。}
    bystander:
      title: {en: The driver of the dead-cart, zh: 运尸车车夫}
      summary: {en: "You can go anywhere, and everyone wants a ride.", zh: 你哪儿都能去，人人都想搭车。}
      player: carter
      character:
        name: Person.carter.name
        age: Person.carter.age
        gender: Person.carter.gender
        title: identity(carter, role)
        background: identity(carter, history)
      patch: {entities: {Person: {nurse: {is_player: false}, carter: {is_player: true}}}}

  openings:
    the_notice:
      modes: [summoner]
      patch: {entities: {Person: {skater: {present: true}, chaplain: {present: true}}}}
      text:
        en: >-
          The notice was nailed up at dawn: in three days the Lazaret will be given to the sea, patients included, for
          the health of the city. You have three hundred beds, fifty coins, and the frozen young courier whom you
          tried to revive last night, and tied a cord to instead. {Person.skater.name} says that he can outrun
          anything but the Colonel's champion. From the nearest bed, {Person.chaplain.name} catches your sleeve. "I
          know that boy," he whispers. The soldiers come at dusk with planks.
        zh: 告示是天亮时钉上的：为了全城的健康，三天后隔离所将连同病人一起交给大海。你有三百张病床、五十枚钱，还有一个冻僵的年轻信使——昨夜你本想救活他，结果却给他系上了绳子。{Person.skater.name}说，除了上校的斗士，谁也追不上他。最近的病床上，{Person.chaplain.name}拽住你的袖子。“我认得这孩子，”他低声说。黄昏时，士兵就会扛着木板来。
      choices:
        - {en: "Sit down, and hear the old man out.", zh: 坐下来，听老人把话说完。}
        - {en: "Go to the fort, and demand to see the Colonel.", zh: 去堡垒，要求面见上校。}
        - {en: Look for a thief at the Ice Fair., zh: 去冰市找个贼。}
    orders:
      modes: [champion]
      patch: {entities: {Person: {colonel: {present: true}}}}
      text:
        en: >-
          You served this fort once, and obeyed one order too many. Now you stand on its wall again with another
          officer's breath in your chest. {Person.colonel.name} has the Plumb in her coat and your cord round her
          wrist. She hands you her glass. It shows a hospital, and a figure on skates circling it. "That is all that
          stands between us and the end of this fever," she says. "Put out his lamp." She has not touched a knot. Her
          hand is shaking.
        zh: 你曾在这座堡垒服役，多服从了一道命令。如今你又站上了它的城墙，胸中是另一位军官的气息。{Person.colonel.name}的大衣里揣着定潮锤，手腕上缠着你的绳子。她把望远镜递给你：镜中是一所医院，有个人影踩着冰刀绕着它打转。“挡在我们和热病的终结之间的，就只有他了，”她说，“灭了他的灯。”她没有碰绳结。她的手在抖。
      choices:
        - {en: "Salute, and go down to the Lazaret.", zh: 敬礼，下城去隔离所。}
        - {en: Ask whom she keeps looking for in those windows., zh: 问她总在那些窗口里找谁。}
        - {en: "Refuse, and see whether she spends a knot.", zh: 拒绝，看她肯不肯解一个结。}
    a_fare:
      modes: [bystander]
      patch: {entities: {Person: {smuggler: {present: true}}}}
      text:
        en: >-
          Yours is the only cart that the quarantine lets through every gate, because nobody cares to search it. This
          morning {Person.smuggler.name} is sitting on it, peeling an orange in a city that has not seen one since
          autumn. "You owe me two hundred. Tonight you'll be called to the fort, and you'll carry in one more corpse
          than you were asked for. He'll get up by himself." The peel comes off in one piece. "Or I could mention what
          else you've been carrying."
        zh: 封锁之下，只有你的车能过每一道关卡，因为谁也不愿意搜它。今天早上，{Person.smuggler.name}坐在你的车上剥橘子——这城里入秋以后就没人见过橘子了。“你欠我两百。今晚堡垒会叫你去，你多捎一具尸体进去。他自己会起来的。”橘皮整条落了下来。“要不，我就去说说你还捎过些什么。”
      choices:
        - {en: "Agree, and ask to meet the corpse.", zh: 答应下来，要求先见见那具尸体。}
        - {en: Ask where the orange came from., zh: 问橘子是哪儿来的。}
        - {en: "Drive to the Lazaret, and warn them.", zh: 赶车去隔离所报信。}

  languages:
    zh:
      entities:
        Place:
          lazaret: {name: 隔离所, description: 建在全城最低处的热病医院，有三百张床。}
          granary: {name: 粮仓码头, description: 这里没人住，却存着全城开春前的所有口粮。}
          fort: {name: 坚忍堡, description: 驻军的堡垒。为了维持封锁，炮口朝着城里。}
          ice_fair: {name: 冰市, description: 走私贩在冻泥上搭的帐篷，气息装在石罐里卖。}
          hulk: {name: 囚船“宽仁号”, description: 一艘在锚地沉没的囚船，如今直立着，裹满了冰。}
          tally_house: {name: 名册楼, description: 三盏绿灯透过霜花亮着。书记员已经开始拿档案生炉子了。}
        Person:
          nurse: {name: 伏可棠, goal: 不让三百个病人被海带走。}
          carter: {name: 何平, goal: 凭着全城唯一一张处处通行的路条，挣够离城的盘缠。}
          colonel: {name: 任素德上校, goal: 淹掉隔离所，了结热病，保住粮食。}
          smuggler: {name: 寒鸦芬奇, goal: 淹掉粮仓，再把私藏的面粉卖出天价。}
          chaplain: {name: 奥默里修士, goal: 趁热病还没夺走记性，念出囚船死者的名字。}
          skater: {name: 滑冰人, goal: 送达冰面裂开时他怀里的那份赦令。}
          gunner: {name: 炮手, goal: 想接到一道能让自己问心无愧的命令。}
          forger: {name: 伪造师, goal: 随便找个召唤者，让堡垒为囚船偿命。}
        Purse:
          ward_box: {name: 病房的善款箱}
          carter_purse: {name: 车夫的进项}
          pay_chest: {name: 驻军饷箱}
          money_belt: {name: 芬奇的钱腰带}
        Item:
          plumb: {name: 定潮锤}
          pardon: {name: 蜡封的赦令}
          gate_pass: {name: 运尸车的路条}
          muster: {name: 囚船点名簿}
        Fact:
          decree: {text: 定潮锤在上校手里，她已贴出告示：隔离所将交给大海。}
          fired_on: {text: 囚船不是自己沉的。堡垒为了阻断热病击沉了它，赦令只晚到了一个钟头。}
          flour: {text: 芬奇在冰市底下藏的面粉，够全城吃六个星期。}
          bad_well: {text: 热病的源头是堡垒自己的蓄水池，淹死病人也无济于事。}
          third_way: {text: 海是来讨那些没入账的死者的。只要每位斗士都被叫出真名，且无一被打散，它就不带走任何街区。}
          poisoners: {text: 护士们为了多领口粮，故意拖着热病不治。}
        Scheduled:
          boards: {text: 士兵钉死隔离所的门。}
          bargain: {text: 若伪造师仍无契约，芬奇会给他系上绳子。}
          ration: {text: 面包配给减半。}
          blizzard: {text: 暴风雪让堡垒的哨兵直到天亮都看不见东西。}
          last_words: {text: 奥默里修士烧到了顶点，此后他再也记不起任何名字。}
          march: {text: 上校押送定潮锤，从堡垒前往名册楼。}
        Beat: {notice: {title: 门上的告示}}
        Objective: {reach_colonel: {text: 设法接近上校，或她带着的那件东西。}}
        Threat: {boarding: {text: 黄昏之后，隔离所谁也别想进出。}}
        Faction:
          garrison: {name: 驻军, goal: 封锁堡垒到名册楼之间的每条街。}
          bread_queue: {name: 领面包的长队, goal: 冲进粮仓或隔离所——看最后怪到谁头上。}
        Hook:
          white_bread: {text: 新送来的病人怀里揣着新鲜的白面包。}
          sick_soldiers: {text: 运尸车半夜被叫进堡垒，还拿了封口费。}
          salute: {text: 炮手每天黎明都向囚船敬礼，从不说缘故。}
        Trait: {duty: {text: 从不收回命令，但证据一定会看。}}
      state:
        identity:
          - [nurse, role, 隔离所的夜班护士]
          - [carter, role, 运尸车车夫]
          - [colonel, role, 封锁区司令]
          - [smuggler, role, 冰市的老板]
          - [chaplain, role, 病人，曾是囚船上的神父]
          - [skater, looks, 信使短袄，嘴唇发青，脚蹬骨制冰刀]
          - [gunner, looks, 一身旧军装，口袋里塞满了铅弹]
          - [forger, looks, 戴着脚镣，一双手却很漂亮]
        secret:
          - [skater, true_name, 苏迈锐]
          - [skater, hidden_power, 薄冰（他滑过的地面，下一只脚踩上去就会塌）]
          - [gunner, true_name, 白赫妲]
          - [gunner, hidden_power, 试射（十九年前打出的那发炮弹，落在她手指之处）]
          - [forger, true_name, 权拉泽]
          - [forger, hidden_power, 誊本（他把对手抄写一份，抄本抢先出手）]
          - [colonel, motive, 她的亲生儿子正化名躺在隔离所里]
          - [gunner, motive, 向囚船开炮的是她，事后她走进了海里]
        leverage: [[smuggler, carter, 芬奇随时能向堡垒告发运尸车里还夹带了什么。]]
        voice:
          - [skater, surface, 上气不接下气，老在问几点了。]
          - [gunner, surface, 答话只报距离和方位。]
          - [forger, surface, 风度翩翩，每次都报一个不同的名字。]
          - [colonel, surface, 声音很低，显然没合过眼。]

  # For play with no game master.
  menus:
    openings:
      the_notice:
        - choose: talk
          given: {who: chaplain}
          events: [{event: feel, who: chaplain, toward: actor, trust_by: 1, reason: how they began}]
          say:
            en: "“He came over the ice with a paper in his hand,” says the old man, “an hour too late. It is all in the muster book, on the hulk.”"
            zh: "“他手里攥着一张纸从冰上赶来，”老人说，“晚了一个钟头。都记在囚船的点名簿上。”"
        - choose: go
          given: {to: fort}
          say:
            en: "The sentries see the cord on your wrist, and find reasons to look elsewhere."
            zh: "哨兵看见你腕上的绳子，都找了个由头望向别处。"
        - choose: go
          given: {to: ice_fair}
          say:
            en: "You follow the smell of oranges out onto the ice."
            zh: "你循着橘子的气味走上了冰面。"
      orders:
        - choose: go
          given: {to: lazaret}
          say:
            en: "You salute. Nobody said how fast you must walk, or what you must do first."
            zh: "你敬了个礼。可没人规定你得走多快，也没人规定先做什么。"
        - choose: talk
          given: {who: colonel}
          events: [{event: feel, who: colonel, toward: actor, trust_by: 1, reason: how they began}]
          say:
            en: "The glass snaps shut. “Nobody.” Then, lower: “Third floor. The end bed.”"
            zh: "望远镜啪地合上。“没有谁。”随后声音低了下去，“三楼，最里头那张床。”"
        - events: [{event: feel, who: colonel, toward: actor, trust_by: -1, reason: how they began}]
          say:
            en: "Her thumb finds the first knot, and stays there. At last she puts the hand in her pocket. “Tomorrow, then.”"
            zh: "她的拇指摸到第一个绳结，停在那里。最后她把手插进了口袋。“那就明天。”"
      a_fare:
        - choose: talk
          given: {who: smuggler}
          events: [{event: enter, who: forger, place: actor.place}]
          say:
            en: "Finch whistles. Something in leg irons climbs out from under your own tarpaulin, and bows."
            zh: "一声口哨。有个戴脚镣的从你自己的车篷底下爬出来，鞠了一躬。"
        - choose: talk
          given: {who: smuggler}
          say:
            en: "“A tree, I suppose.” You are given one segment. There is flour on the cuff that offers it."
            zh: "“树上长的吧。”对方分给你一瓣。递橘子的那只袖口上沾着面粉。"
        - choose: go
          given: {to: lazaret}
          events: [{event: feel, who: smuggler, toward: actor, trust_by: -2, reason: how they began}]
          say:
            en: "You shake the reins, and Finch has to jump. That will go on your account."
            zh: "你一抖缰绳，车上那位只好跳下去。这笔账早晚要算。"

    choices:
      read_the_names:
        priority: 10
        if: "muster.holder == actor and some(c in Person: c.nature == risen and not knows_name(actor, c))"
        name: {en: "Search the muster book for a name", zh: "在点名簿里找名字"}

    replies:
      a_name_is_found:
        to: read_the_names
        for: {c: Person}
        if: c.nature == risen and not knows_name(actor, c)
        turn: {minutes: 60}
        events: [{event: expose, who: c, slot: true_name, to: actor, how: found in the record}]
        say: {en: "It takes an hour, but one entry fits {c.name}.", zh: "查了一个钟头，有一条与{c.name}对得上。"}

    moves:
      finch_ties_a_cord:
        if: bargain.outcome == happened and old(bargain.outcome) == pending
        events: [{event: seal_contract, summoner: smuggler, champion: forger}]
        say: {en: "There is singing at the Ice Fair, and the sound of leg irons keeping time.", zh: 冰上集市传来歌声，还有脚镣在打拍子。}
      the_doors_are_boarded:
        if: boards.outcome == happened and old(boards.outcome) == pending
        events: [{event: end_threat, threat: boarding}]
