# The beginner's world: one night, two champions, and no term used before the story has shown what it means.

entities:
  Place:
    terminus:
      name: The last tram stop
      description: >-
        A shelter and a gas lamp on the sea wall. Below it, where the harbour was, lie miles of shining mud.
    eel_market:
      name: Eel Market
      description: Stilt houses and smoke sheds. You live here, above the net mender.
      at_stake: true
      sells_mana: true
    ropewalk:
      name: The Ropewalk
      description: One street half a mile long, where nine hundred people sleep over their work.
      at_stake: true
    wreck:
      name: The wreck of the night ferry
      description: She lies on her side in the mud, with the benches still bolted in rows.
    tally_house:
      name: The Tally House
      description: >-
        The city's record office. Two green lamps burn on its wall, and an empty iron hook hangs under the dome.
      has_hook: true

  Person:
    you:
      name: Nell Garrity
      age: 26
      gender: female
      is_player: true
      place: terminus
      mana: 8
      tier: major
      goal: Get home, and still have a home in the morning.
      outfit: A tram conductor's coat.
    ferrywoman:
      name: The Ferrywoman
      age: 41
      gender: female
      place: terminus
      present: true
      tier: major
      nature: risen
      vigour: 3
      mana: 1
      goal: Get one passenger safely to the other side, this time.
      outfit: An oilskin that never stops dripping.
      mood: Spent, and too proud to say so.
    stoker:
      name: The Stoker
      age: 19
      gender: male
      place: ropewalk
      tier: major
      nature: risen
      vigour: 4
      mana: 6
      goal: Find out whether his mother was ever told.
    collector:
      name: Ambrose Pell
      age: 52
      gender: male
      place: ropewalk
      tier: major
      goal: Find the brass weight, and send the sea to Eel Market instead of his own street.
    porter:
      name: Old Dob
      age: 74
      gender: male
      place: tally_house
      tier: supporting
      goal: Tell someone what he did with the passenger list, if only they would ask.

  Purse:
    wallet: {name: Your pay packet, owner: you, coins: 45}
    rent_bag: {name: The rent bag, owner: collector, coins: 300}

  Item:
    plumb: {name: "The Plumb, a brass weight on a line", place: wreck, hidden: true, is_relic: true}
    punch: {name: A ticket punch, holder: you}
    crew_list: {name: The night ferry's list of crew and passengers, holder: porter}

  Fact:
    sea_returns:
      text: >-
        The sea comes back at six in the morning. Whoever hangs the brass weight in the Tally House chooses which
        street it takes.
      privacy: public
    in_the_wreck: {text: The brass weight is in the wheelhouse of the sunken ferry.}
    list_kept: {text: "Old Dob was told to burn the ferry's list, and has kept it in his hat for nineteen years."}
    blue_door_seen: {text: The boy's mother still lives behind a blue door in Eel Market. She leaves it on the latch.}
    third_way:
      text: If both of the drowned are named aloud, and neither is destroyed, the sea takes no street at all.

  Scheduled:
    pell_comes:
      text: Pell and the Stoker come along the sea wall, following the wet footprints. Pell offers money first.
      due_at: 1320
      hidden: true
      occasion: foreshadowing
    pell_digs: {text: "Unless it has been taken, Pell finds the brass weight.", due_at: 1560, hidden: true}

  Beat:
    stranger: {title: The last passenger}

  Objective:
    decide: {text: Decide what to do about the stranger., beat: stranger}

  Faction:
    landlords: {name: The Ropewalk landlords, goal: Bar the Tally House doors to everyone but Pell., segments: 4}

  Hook:
    old_ticket: {text: The Ferrywoman pays her fare with a coin that went out of use nineteen years ago.}
    blue_door: {text: The Stoker keeps stopping at one blue door in Eel Market. His mother still lives behind it.}

  Trait:
    captain: {who: ferrywoman, text: "Counts heads, and never asks for help twice."}

state:
  for_newcomers: true
  clock: 1260
  slack_at: 1680
  flood_at: 1800
  offered: [[ferrywoman, you]]
  contract: [[collector, stoker]]
  journey:
    - [terminus, eel_market, 15]
    - [terminus, wreck, 40]
    - [terminus, tally_house, 25]
    - [terminus, ropewalk, 30]
    - [eel_market, wreck, 50]
    - [eel_market, tally_house, 20]
    - [eel_market, ropewalk, 15]
    - [wreck, tally_house, 60]
    - [wreck, ropewalk, 65]
    - [tally_house, ropewalk, 20]
  identity:
    - [you, role, Conductor on the harbour tram]
    - [ferrywoman, looks, "Broad, grey and soaked through, with a boathook"]
    - [stoker, looks, A thin boy whose clothes steam]
    - [collector, role, Rent collector]
    - [porter, role, Night porter at the Tally House]
  secret:
    - [ferrywoman, true_name, Maud Askerly]
    - [ferrywoman, hidden_power, "All Aboard (the ground becomes a deck, and she alone has her sea legs)"]
    - [stoker, true_name, Tobin Rusk]
    - [stoker, hidden_power, Full Steam (every drop of water near him boils at once)]
    - [collector, motive, His daughter is too ill to be moved from the Ropewalk]
  knows: [[ferrywoman, in_the_wreck], [porter, list_kept], [porter, third_way]]
  rank: [[you, wits, 2], [you, presence, 2], [ferrywoman, might, 3], [stoker, might, 2], [collector, presence, 1]]
  trust: [[ferrywoman, you, 1], [stoker, collector, -1]]
  voice:
    - [ferrywoman, surface, "Short, practical sentences. Explains one thing at a time."]
    - [collector, surface, Apologises while he threatens.]

about:
  title: {en: The Last Passenger, zh: 最后一位乘客}
  summary:
    en: Start here. One night, one stranger, and a sea that is coming back at six. Nothing to learn first.
    zh: 从这里开始。一个夜晚，一个陌生人，海水六点回来。无需任何预备知识。
  tags: [beginner, short, mystery]
  guide:
    en: >-
      Say what you do, in your own words. Ask the people you meet about anything you do not understand. Nobody decides
      for you, and you can get through the night without a fight. Say "pause" at any time.
    zh: 用你自己的话说出想做的事。不明白的，就问故事里的人。没有人会替你做决定，不打一架也能过完这一夜。随时可以说“暂停”。
  player: you
  character:
    name: Person.you.name
    age: Person.you.age
    gender: Person.you.gender
    title: identity(you, role)
    background: identity(you, history)
  preferences:
    pace: pace
    intensity: intensity
    narration: narration
    hints: hints
    offscreen_simulation: offscreen_simulation

  modes:
    summoner: {title: {en: Someone who is asked for help, zh: 被求助的人}}

  openings:
    end_of_the_line:
      text:
        en: >-
          The sea went out of your city four days ago, as it does every nineteen years, and tomorrow at six it will
          come back and keep one street. You are locking up the last tram when you find a passenger still aboard. She
          is soaked to the skin, and the window beside her does not mist. "I drowned out there," she says, "and I know
          how to save your street. But I'm nearly out of breath, and I need to borrow yours." She holds out one end of
          a cord with three knots in it.
        zh: 四天前，海水退出了你的城市——每十九年都是如此。明早六点它会回来，并且带走一条街。你正要给末班电车上锁，却发现车上还坐着一位乘客。她浑身湿透，身旁的车窗上没有一点呵气。“我是淹死在那边的，”她说，“我知道怎么保住你那条街。可我快没气了，得借你的用用。”她递过来一根绳子，上面打着三个结。
      choices:
        - {en: Take the cord., zh: 接过绳子。}
        - {en: Ask what it will cost you., zh: 问她你要付出什么。}
        - {en: "Tell her this is the end of the line, and walk home.", zh: 告诉她终点站到了，然后自己回家。}

  exclusions:
    violence:
      entities: {Boundary: {no_violence: {words: {en: No violence., zh: 不要暴力。}, owner: you}}}
      state: {forbids: [[no_violence, violence], [no_violence, gore]]}

  languages:
    zh:
      entities:
        Place:
          terminus:
            name: 电车终点站
            description: 海堤上一座候车棚、一盏煤气灯。堤下原是港湾，如今只剩连绵几里发亮的淤泥。
          eel_market: {name: 鳗鱼市, description: 吊脚楼和熏鱼棚挤在一起。你就住在补网铺楼上。}
          ropewalk: {name: 绳厂街, description: 一条半里多长的街，九百口人睡在作坊楼上。}
          wreck: {name: 夜渡船残骸, description: 船侧躺在泥里，长凳还一排排钉在原处。}
          tally_house: {name: 名册楼, description: 全城的档案都在这里。外墙上亮着两盏绿灯，穹顶下悬着一只空铁钩。}
        Person:
          you: {name: 葛宁, goal: 回家，并且天亮时家还在。, outfit: 电车售票员的外套。}
          ferrywoman:
            name: 摆渡人
            goal: 这一回，要把一位乘客平安送到对岸。
            outfit: 一件永远在滴水的油布衣。
            mood: 筋疲力尽，却不肯说。
          stoker: {name: 司炉, goal: 想知道当年有没有人通知他母亲。}
          collector: {name: 裴安博, goal: 找到那只铜锤，让海水去淹鳗鱼市，别淹自己那条街。}
          porter: {name: 老杜, goal: 只要有人肯问，就说出那份乘客名单的下落。}
        Purse: {wallet: {name: 你的工钱}, rent_bag: {name: 收租袋}}
        Item:
          plumb: {name: 定潮锤（一只系着线的铜锤）}
          punch: {name: 检票钳}
          crew_list: {name: 夜渡船的船员乘客名单}
        Fact:
          sea_returns: {text: 海水清晨六点回来。谁把铜锤挂进名册楼，谁就能决定它淹哪条街。}
          in_the_wreck: {text: 铜锤就在沉船的驾驶舱里。}
          list_kept: {text: 老杜当年奉命烧掉渡船名单，却把它在帽子里藏了十九年。}
          blue_door_seen: {text: 少年的母亲还住在鳗鱼市一扇蓝门里，夜夜给他留着门。}
          third_way: {text: 只要当众叫出两位溺亡者的名字，且谁也没被打散，海就一条街也不带走。}
        Scheduled:
          pell_comes: {text: 裴安博带着司炉，循着湿脚印沿海堤找来。他会先出钱。}
          pell_digs: {text: 若铜锤还没被取走，裴安博就会找到它。}
        Beat: {stranger: {title: 最后一位乘客}}
        Objective: {decide: {text: 决定拿这个陌生人怎么办。}}
        Faction: {landlords: {name: 绳厂街的房东们, goal: 封住名册楼的门，只放裴安博进去。}}
        Hook:
          old_ticket: {text: 摆渡人付车钱用的是十九年前就作废的硬币。}
          blue_door: {text: 司炉总在鳗鱼市一扇蓝门前停步。他母亲还住在里面。}
        Trait: {captain: {text: 总在清点人数，求人从不求第二遍。}}
      state:
        identity:
          - [you, role, 港口电车售票员]
          - [ferrywoman, looks, 肩宽发灰，浑身湿透，拄着一根船篙]
          - [stoker, looks, 瘦削的少年，衣服上冒着蒸汽]
          - [collector, role, 收租人]
          - [porter, role, 名册楼的守夜人]
        secret:
          - [ferrywoman, true_name, 艾慕荻]
          - [ferrywoman, hidden_power, 开船喽（脚下的地面化作甲板，只有她站得稳）]
          - [stoker, true_name, 芮小炭]
          - [stoker, hidden_power, 满汽（他身边的每一滴水同时沸腾）]
          - [collector, motive, 他女儿病得太重，搬不出绳厂街]
        voice: [[ferrywoman, surface, 句子短，讲实际，一次只解释一件事。], [collector, surface, 一边道歉一边威胁。]]

  # For play with no game master.
  menus:
    openings:
      end_of_the_line:
        - choose: accept_contract
          given: {other: ferrywoman}
        - choose: talk
          given: {who: ferrywoman}
          say:
            en: "“A little wind on the stairs, and a night's sleep,” she says. “You can let go whenever you like. I can't.” The cord is still held out."
            zh: "“上楼梯会喘一点，再搭上一夜的觉。”她说，“你随时可以松手，我不行。”绳子还举在你面前。"
        - choose: go
          given: {to: eel_market}
          events: [{event: enter, who: ferrywoman, place: eel_market}]
          say:
            en: "You lock the tram and walk. All the way home there are wet footsteps behind you, ten paces back."
            zh: "你锁好电车就走。回家的一路上，身后十步远总跟着湿漉漉的脚步声。"

    known:
      Person: self == actor or has_met(actor, self)
      Purse: self.owner == none or self.owner == actor or has_met(actor, self.owner)
      Faction: "some(t in Trace: true)"

    choices:
      sleep: null
      read_the_list:
        priority: 10
        if: crew_list.holder == actor and not knows_name(actor, stoker)
        name: {en: Read the ferry's list, zh: 细看渡船名单}
      tell_of_the_door:
        priority: 10
        if: sees(actor, stoker.place) and stage(actor, stoker) < close and knows(actor, blue_door_seen)
        name: {en: Tell the boy about the blue door, zh: 把蓝门的事告诉少年}

    replies:
      a_hook_surfaces:
        if: hook == old_ticket and hook.state == open
      the_cord_tightens:
        if: other == ferrywoman
        say:
          en: >-
            You take it, and your next breath goes out through her mouth. “That's a contract,” she says. “I'm your
            champion now, and where you go, I go. Each knot is one order that I can't refuse, so don't waste them. And
            there's a green lamp burning for me in town. If it goes out, so do I. Now ask me about that street.”
          zh: >-
            你接过绳子，下一口气便从她嘴里呼了出去。“这就叫契约。”她说，“从现在起我是你的斗士，你去哪儿我去哪儿。一个绳结是一道我不能违抗的命令，别乱用。城里还点着我的一盏绿灯，灯火灭了，我也就没了。好，问问我那条街的事吧。”
      where_the_weight_is:
        to: ask
        priority: 5
        if: who == ferrywoman and not aware(actor, in_the_wreck)
        events: [{event: tell, teller: who, listener: actor, fact: in_the_wreck}]
        say:
          en: >-
            “There's a brass weight. Whoever hangs it in the Tally House before the sea comes says which street goes
            under. I had it aboard the night we sank.” She points out across the mud.
          zh: “有一只铜锤。海水回来之前，谁把它挂进名册楼，淹哪条街就由谁说了算。沉船那晚，它就在我船上。”她指了指淤泥的那一头。
      the_list_changes_hands:
        to: ask
        priority: -1
        if: who == porter and crew_list.holder == who and trust(who, actor) >= 1
        events: [{event: speak, who: who}, {event: pass_item, item: crew_list, holder: actor}]
        say: {en: "{who.name} takes off his hat, and draws a folded paper out of the lining.", zh: "{who.name}摘下帽子，从衬里抽出一张叠好的纸。"}
      two_names:
        to: read_the_list
        events:
          - {event: expose, who: ferrywoman, slot: true_name, to: actor, how: read in the list}
          - {event: expose, who: stoker, slot: true_name, to: actor, how: read in the list}
        say:
          en: "Two lines are still wet: the captain's, and that of the boy who fed the boiler. These are their true names, for you to call aloud or keep."
          zh: 有两行字至今未干：一行是船长，一行是烧锅炉的少年。这就是他们的真名，叫不叫出来，由你。
      he_was_missed:
        to: tell_of_the_door
        events:
          - {event: feel, who: stoker, toward: actor, trust_by: 2, reason: heard of his mother}
          - {event: change_stage, a: actor, b: stoker, to: "if stage(actor, stoker) == strangers then acquainted else if stage(actor, stoker) == acquainted then friendly else close", reason: news from home}
        say:
          en: "The steam stops coming off him. “She still leaves it on the latch?” He makes you say it again."
          zh: 他身上的蒸汽停了。“她还给我留着门？”他让你又说了一遍。
      pell_pays:
        to: confide
        if: listener == collector and fact == in_the_wreck and plumb.hidden
        events:
          - {event: speak, who: collector}
          - {event: transfer, purse: rent_bag, to: wallet, amount: 100, reason: for the place of the weight}
          - {event: pass_item, item: plumb, place: wreck}
          - {event: feel, who: ferrywoman, toward: actor, trust_by: -2, reason: was sold}
        say: {en: "He counts out the money, apologising. He will go and dig when he has found a lantern.", zh: 他一边道歉一边数钱。等找到一盏提灯，他就去挖。}
      pell_relents:
        to: ask
        priority: 6
        if: who == collector and plumb.holder == who and (aware(who, third_way) or trust(who, actor) >= 4)
        events: [{event: speak, who: who}, {event: pass_item, item: plumb, holder: actor}]
        say: {en: "“No street at all? You're sure?” He looks at the weight, and holds it out. “I never wanted to choose.”", zh: “一条街都不用淹？你有把握？”他看看铜锤，递了过来。“我本来就不想选。”}

    moves:
      a_decision:
        if: decide.result == open and (bound(actor) or aware(actor, in_the_wreck))
        events:
          - {event: settle_objective, objective: decide}
          - {event: add_objective, beat: stranger, text: {en: Get the brass weight to the Tally House before six., zh: 六点之前把铜锤送到名册楼。}}
      the_weight_is_hung:
        for: {aim: Objective}
        if: aim.result == open and not at_war()
        events: [{event: settle_objective, objective: aim, result: if victor == actor then met else failed}]
      a_hint_of_the_third_way:
        if: plumb.holder == actor and old(plumb.holder) != actor and not aware(actor, third_way)
        say:
          en: "It pulls toward the town like a dog on a lead. One street, then. Unless the night porter at the Tally House knows better."
          zh: 它像拴着的狗一样直往城里挣。那么，总得淹一条街了。除非名册楼的守夜人另有说法。
      the_blue_door:
        if: actor.place == eel_market and has_met(actor, stoker) and not aware(actor, blue_door_seen)
        events: [{event: discover, who: actor, fact: blue_door_seen, how: saw the scorched doorstep}]
        say: {en: "Scorched footprints lead up to one door, and away, and back again.", zh: 一串焦黑的脚印走到一扇门前，离开，又折了回来。}
      pell_comes:
        priority: 1
        if: pell_comes.outcome == happened and old(pell_comes.outcome) == pending and not old(has_met(actor, collector))
        events:
          - {event: enter, who: collector, place: actor.place}
          - {event: enter, who: stoker, place: actor.place}
          - {event: change_stage, a: actor, b: collector, to: acquainted, reason: He introduced himself.}
          - {event: change_stage, a: actor, b: stoker, to: acquainted, reason: He was introduced.}
        say:
          en: >-
            Two figures have followed the wet footprints. “{collector.name}, of the Ropewalk. So sorry about the hour.
            This is {stoker.name}.” The boy's clothes are steaming, and a knotted cord ties him to Pell's wrist. “A
            hundred coins, if you tell me where the brass weight is. I'm afraid it has to be your street.”
          zh: >-
            两个人影循着湿脚印找了过来。“绳厂街的{collector.name}。这么晚打扰，实在抱歉。这位是{stoker.name}。”少年的衣服冒着蒸汽，一根打结的绳子把他系在裴安博的手腕上。“告诉我铜锤在哪儿，一百枚钱就是你的。恐怕，只能淹你们那条街了。”
      pell_digs:
        priority: 1
        if: pell_digs.outcome == happened and plumb.place == wreck and actor.place != wreck
        events:
          - {event: pass_item, item: plumb, holder: collector}
          - {event: move, who: collector, to: tally_house}
          - {event: move, who: stoker, to: tally_house}
        say:
          en: Far out on the mud a lantern leaves the wreck, and makes for the Tally House. Somebody has got there first.
          zh: 远处的淤泥上，一盏提灯离开了沉船，朝名册楼去了。有人抢先了一步。
