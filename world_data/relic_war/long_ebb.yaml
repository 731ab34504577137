# The main campaign: five days, four champions and three wards. The `Scheduled` entries are its timeline.

entities:
  Place:
    pilot_stairs:
      name: Pilot Stairs
      description: Sixty weedy steps that used to end in water. Ships lean on the mud below.
    eel_market:
      name: Eel Market
      description: Four thousand people on stilts, and not one of them insured.
      at_stake: true
    ropewalk: {name: The Ropewalk, description: "Terraces, tar and the dredgers' union hall.", at_stake: true}
    orangery:
      name: Orangery Row
      description: Ninety glass-roofed mansions, and the servants who are ordered to stay and guard them.
      at_stake: true
    bottle_lane:
      name: Bottle Lane
      description: The poor queue at the back door to sell their breath. It is sold at the front.
      sells_mana: true
    tally_house:
      name: The Tally House
      description: The record office. Four green lamps burn on its wall, and an iron hook waits under the dome.
      has_hook: true
    candlewick:
      name: Drowned Candlewick
      description: The ward that the sea took last time, bare again. The tables are still laid.

  Person:
    pilot:
      name: Ines Carrow
      age: 27
      gender: female
      is_player: true
      place: pilot_stairs
      tier: major
      mana: 8
      goal: Keep the sea out of Eel Market, where the family lives.
    clerk:
      name: Osric Penhale
      age: 34
      gender: male
      place: tally_house
      tier: supporting
      goal: Learn why the rolls for Candlewick skip from page 80 to page 112.
    assessor:
      name: Lucan Thrale
      age: 58
      gender: male
      place: orangery
      tier: major
      mana: 6
      goal: Give the sea Eel Market, the one ward that will cost the Provident nothing.
    forewoman:
      name: Bruna Kettle
      age: 46
      gender: female
      place: ropewalk
      tier: major
      mana: 7
      goal: Give the sea Orangery Row, so that the rich pay for once.
    registrar:
      name: Edwy Marl
      age: 71
      gender: male
      place: tally_house
      tier: major
      goal: Die without anyone opening the wall behind his desk, or else be forgiven.
    bottler:
      name: Mother Sill
      age: 66
      gender: female
      place: bottle_lane
      tier: supporting
      goal: Sell to every side, and learn in time which ward to leave.
    diver:
      name: The Diver
      age: 33
      gender: female
      place: pilot_stairs
      tier: major
      nature: risen
      vigour: 4
      goal: Find whoever was working her air pump, and ask why it stopped.
    bailiff:
      name: The Bailiff
      age: 50
      gender: male
      place: orangery
      tier: major
      nature: risen
      vigour: 4
      mana: 8
      goal: Serve the last notice in his pocket on the man who sent him into Candlewick.
    midwife:
      name: The Midwife
      age: 62
      gender: female
      place: ropewalk
      tier: major
      nature: risen
      vigour: 4
      mana: 6
      goal: Learn whether the child that she passed up through the roof lived.
    fiddler:
      name: The Fiddler
      age: 24
      gender: nonbinary
      place: candlewick
      tier: major
      nature: risen
      vigour: 3
      mana: 9
      goal: Finish the wedding dance that the water interrupted, and wear nobody's cord.

  Purse:
    pilot_purse: {name: Pilot's purse, owner: pilot, coins: 90}
    clerk_purse: {name: Clerk's savings tin, owner: clerk, coins: 140}
    provident_fund: {name: The Provident's fund, owner: assessor, coins: 5000}
    strike_fund: {name: The strike fund, owner: forewoman, coins: 400}
    till: {name: Mother Sill's till, owner: bottler, coins: 700}

  Item:
    plumb: {name: The Plumb, place: candlewick, hidden: true, is_relic: true}
    pages: {name: The pages cut from the Candlewick rolls, place: tally_house, hidden: true}
    chart: {name: A chart of the old streets, holder: pilot}
    archive_key: {name: The archive key, holder: clerk}
    notice: {name: A sodden notice to quit, holder: bailiff}
    dance_card: {name: "A wedding dance card, signed by the band", place: candlewick, hidden: true}

  Fact:
    the_rule:
      text: Whoever hangs the Plumb in the Tally House at slack water chooses which ward the sea takes.
      privacy: public
    empty_ward: {text: Candlewick had been emptied before the sea took it., privacy: public, is_true: false}
    struck_out:
      text: Six hundred people drowned in Candlewick, and were cut from the rolls so that no claim need be paid.
    in_the_wall: {text: The cut pages are bricked into the wall behind the Registrar's desk.}
    in_the_hall: {text: The Plumb lies under the floor of the wedding hall in Candlewick.}
    third_way:
      text: The sea comes for its uncounted dead. If every champion is named and none is destroyed, it takes no ward.
    child_lived: {text: "The child from the Candlewick roof lived, and sells breath at Mother Sill's back door."}
    gates_locked: {text: The Provident has bought chains for the gates of Eel Market., spreads: true}

  Scheduled:
    offer:
      text: "Thrale sends the Bailiff round with an offer: 500 coins to stay out of it."
      due_at: 1260
      hidden: true
      occasion: foreshadowing
    dredge: {text: "The dredgers begin to dig out Candlewick, street by street.", due_at: 1920}
    hunt:
      text: The Bailiff goes after the Fiddler, who is weakening. If nobody steps in, they skirmish.
      due_at: 2820
      hidden: true
    ball: {text: "Orangery Row holds its Low Water Ball. Every summoner is invited, under truce.", due_at: 4080}
    found:
      text: Unless it has been taken, the dredgers find the Plumb and carry it to the Ropewalk.
      due_at: 4920
      hidden: true
    fire:
      text: Thrale's men set fire to the archive, and whatever is hidden there.
      due_at: 5700
      hidden: true
      occasion: chance
      odds: 60
    gates: {text: The ward gates are shut for the return of the sea., due_at: 6480}

  Beat:
    low_water: {title: Low water}

  Objective:
    find_plumb: {text: Find out where the Plumb lies., beat: low_water}
    know_rivals: {text: "Learn who else wants it, and for which ward.", beat: low_water}

  Faction:
    provident: {name: The Provident Assurance, goal: "Buy the watch, and chain the gates of Eel Market.", progress: 1}
    dredgers: {name: The Dredgers' Union, goal: "Dig up the Plumb, and march on the Tally House."}
    widows:
      name: The Candlewick Widows
      goal: Force the Tally House to admit that their dead ever lived.
      segments: 4

  Hook:
    music: {text: "Each night a fiddle plays out on the mud, and breaks off at the same bar."}
    pump: {text: "Bruna Kettle will not look at the Diver, and leaves any room with a pump in it."}
    plaster: {text: One wall of the Registrar's office has started to weep salt water.}
    last_notice: {text: "The Bailiff's notice is addressed to his own summoner, who has forbidden him to read it out."}

  Trait:
    sums: {who: assessor, text: "Believes that the smallest loss is the kindest, and counts only what is insured."}
    never_again: {who: forewoman, text: Never backs down in front of her crew.}
    timid: {who: registrar, text: Does whatever is put to him in writing.}

state:
  clock: 1080
  slack_at: 6840
  flood_at: 7200
  contract: [[pilot, diver], [assessor, bailiff], [forewoman, midwife]]
  commands: [[assessor, 2]]
  debt: [[pilot, bottler, 30]]
  journey:
    - [pilot_stairs, eel_market, 10]
    - [pilot_stairs, bottle_lane, 15]
    - [pilot_stairs, candlewick, 50]
    - [pilot_stairs, tally_house, 25]
    - [pilot_stairs, ropewalk, 30]
    - [pilot_stairs, orangery, 40]
    - [eel_market, bottle_lane, 10]
    - [eel_market, candlewick, 50]
    - [eel_market, tally_house, 25]
    - [eel_market, ropewalk, 20]
    - [eel_market, orangery, 40]
    - [bottle_lane, candlewick, 60]
    - [bottle_lane, tally_house, 15]
    - [bottle_lane, ropewalk, 30]
    - [bottle_lane, orangery, 30]
    - [candlewick, tally_house, 70]
    - [candlewick, ropewalk, 45]
    - [candlewick, orangery, 80]
    - [tally_house, ropewalk, 25]
    - [tally_house, orangery, 15]
    - [ropewalk, orangery, 40]
  routine:
    - [assessor, morning, tally_house]
    - [assessor, evening, orangery]
    - [forewoman, morning, candlewick]
    - [forewoman, evening, ropewalk]
    - [midwife, morning, candlewick]
    - [midwife, evening, ropewalk]
    - [bailiff, night, eel_market]
    - [bailiff, morning, orangery]
  identity:
    - [pilot, role, "Harbour pilot, with no harbour"]
    - [clerk, role, Third clerk at the Tally House]
    - [assessor, role, Chief assessor of the Provident Assurance]
    - [forewoman, role, Leader of the Dredgers' Union]
    - [registrar, role, Registrar of the Tally House]
    - [bottler, role, Dealer in bottled breath]
    - [diver, looks, "A copper helmet, still full of water, and a cut air hose"]
    - [bailiff, looks, "A tall hat crusted with barnacles, and a stick of chalk"]
    - [midwife, looks, "Sleeves rolled, and both arms held a little too high"]
    - [fiddler, looks, "Wedding clothes, with a sea anemone for a buttonhole"]
  secret:
    - [diver, true_name, Tamsin Orrel]
    - [diver, hidden_power, Forty Fathoms (the whole weight of deep water falls on one spot)]
    - [bailiff, true_name, Anselm Crake]
    - [bailiff, hidden_power, Distraint (whatever he marks with chalk is too heavy for its owner to lift)]
    - [midwife, true_name, Perpetua Lisle]
    - [midwife, hidden_power, Quickening (every plank and beam nearby remembers being alive)]
    - [fiddler, true_name, Corvin Dace]
    - [fiddler, hidden_power, From the Top (whoever hears must repeat their last three steps)]
    - [assessor, motive, "He hung the Plumb last time, before the warning had gone round"]
    - [forewoman, motive, She let go of a diver's pump to run from the wave]
    - [registrar, motive, His own sister is on the pages that he cut]
  potency: [[diver, hidden_power, 3], [bailiff, hidden_power, 3]]
  knows:
    - [registrar, struck_out]
    - [registrar, in_the_wall]
    - [registrar, third_way]
    - [assessor, struck_out]
    - [assessor, gates_locked]
    - [fiddler, in_the_hall]
    - [fiddler, struck_out]
    - [bottler, child_lived]
    - [bottler, gates_locked]
  rank:
    - [pilot, finesse, 2]
    - [pilot, wits, 2]
    - [pilot, presence, 1]
    - [clerk, wits, 3]
    - [clerk, presence, 1]
    - [assessor, wits, 3]
    - [forewoman, might, 2]
    - [forewoman, presence, 2]
    - [diver, might, 3]
    - [bailiff, might, 3]
    - [midwife, might, 2]
    - [fiddler, might, 1]
    - [fiddler, finesse, 4]
  trust: [[diver, pilot, 1], [bailiff, assessor, -3], [midwife, forewoman, 2], [registrar, clerk, 2]]
  stage:
    - [pilot, diver, acquainted]
    - [diver, pilot, acquainted]
    - [clerk, registrar, friendly]
    - [registrar, clerk, friendly]
  leverage: [[assessor, registrar, The order to cut the rolls bears the Registrar's signature alone.]]
  voice:
    - [diver, surface, "Slow, dry, and as if from the bottom of a well."]
    - [bailiff, surface, Speaks only in the wording of legal notices.]
    - [bailiff, inner, Plain and tired. He knocked on every door he could.]
    - [midwife, surface, "Calls everyone pet, and tells them when to breathe."]
    - [fiddler, surface, "Flippant, and always counting time."]
    - [assessor, surface, "Gentle, exact, and never without a figure."]
    - [forewoman, surface, Addresses one person as if they were a meeting.]

about:
  title: {en: The Long Ebb, zh: 大退潮}
  summary:
    en: Five days, four champions and three wards. An insurer and a union each know whose homes should go under.
    zh: 五天，四位斗士，三个街区。保险行和工会都很清楚该淹掉谁的家。
  tags: [campaign, intrigue, violence]
  guide:
    en: >-
      Champions are the drowned, and live on breath (mana) that a summoner lends them. A summoner has three knots,
      each a command that cannot be refused. Learn a champion's true name to gain an edge, or to lay them to rest.
      Bring the Plumb to the Tally House at slack water, and choose what the sea takes. Look up any word you meet.
    zh: 斗士是归来的溺亡者，靠召唤者借出的气息（魔力）行动。召唤者有三个绳结，每个都是一道不可违抗的命令。得知斗士的真名，便能在战斗中占优，或让其安息。平潮时把定潮锤带到名册楼，决定海带走什么。遇到不懂的词，随时可以查。
  player: pilot
  character:
    name: Person.pilot.name
    age: Person.pilot.age
    gender: Person.pilot.gender
    title: identity(pilot, role)
    background: identity(pilot, history)
  preferences:
    pace: pace
    intensity: intensity
    narration: narration
    hints: hints
    offscreen_simulation: offscreen_simulation

  modes:
    summoner:
      title: {en: The pilot who holds the Diver's cord, zh: 牵着潜水人绳子的领港员}
      summary: {en: "You have a champion, three commands and a debt.", zh: 你有一位斗士、三道命令和一笔债。}
      patch: {entities: {Person: {diver: {present: true}}}}
    champion:
      title: {en: "The Diver, nineteen years drowned", zh: 沉没了十九年的潜水人}
      summary:
        en: You do the fighting, on borrowed breath, and you have a name to keep.
        zh: 你靠借来的气息战斗，还有一个名字要守住。
      player: diver
      character: {age: Person.diver.age}
      patch: {entities: {Person: {pilot: {is_player: false, present: true}, diver: {is_player: true}}}}
    bystander:
      title: {en: A clerk who has noticed a gap in the rolls, zh: 发现名册缺页的书记员}
      summary: {en: "You have no champion, only a key and a question.", zh: 你没有斗士，只有一把钥匙和一个疑问。}
      player: clerk
      character:
        name: Person.clerk.name
        age: Person.clerk.age
        gender: Person.clerk.gender
        title: identity(clerk, role)
        background: identity(clerk, history)
      patch:
        entities:
          Person: {pilot: {is_player: false}, clerk: {is_player: true}}
          Objective:
            find_plumb: {text: {en: Find out what was on the missing pages., zh: 查明缺失的书页上写着什么。}}
            know_rivals:
              text: {en: "Learn who wants the Plumb, and for which ward.", zh: 弄清谁想要定潮锤，又想淹哪里。}

  openings:
    three_knots:
      modes: [summoner]
      text:
        en: >-
          The sea left at noon. By six you had followed an air hose across the mud, and tied your cord to what was at
          the end of it. Now {Person.diver.name} sits dripping on Pilot Stairs, breathing when you do. Four green
          lamps have lit on the Tally House, so there are three more like her, and in five days somebody will choose a
          ward to drown. Yours is the cheapest. Far out among the dead streets, a fiddle starts up. "I know that
          tune," she says. "Where first?"
        zh: 海水是正午退的。六点钟，你已循着一根气管穿过泥滩，把绳子系在了管子尽头的那一位身上。此刻{Person.diver.name}坐在领港台阶上滴着水，你吸气，她也吸气。名册楼亮起了四盏绿灯，也就是说像她这样的还有三位；五天后会有人挑一个街区去淹，而你家那个最便宜。远处死寂的街巷里，响起了琴声。“这曲子我听过，”她说，“先去哪儿？”
      choices:
        - {en: Follow the music out to Candlewick., zh: 循着琴声去烛芯坊。}
        - {en: Go to Bottle Lane for breath and gossip., zh: 去瓶子巷买气息、探消息。}
        - {en: Ask her how she died., zh: 问她是怎么死的。}
    chalk_on_the_door:
      modes: [summoner]
      patch:
        entities:
          Person: {pilot: {place: eel_market}, diver: {place: eel_market}, bailiff: {place: eel_market, present: true}}
      text:
        en: >-
          You have held a champion's cord for one hour when you come home to find another champion on the step.
          {Person.bailiff.name} is working down the street with a stick of chalk, numbering the doors as lots for
          salvage. He has just reached your mother's. "The occupier is advised," he says, "that this ward is expected
          to be vacant in five days." Behind you, {Person.diver.name} sets down her lead boots one after the other,
          and waits for a word.
        zh: 你牵上斗士的绳子才一个钟头，回到家就撞见另一位斗士站在门口。{Person.bailiff.name}正捏着粉笔挨家挨户给门编号，当作待打捞的货品，眼下刚写到你母亲那一扇。“兹通知住户，”他说，“本街区预计五日后腾空。”你身后，{Person.diver.name}把两只铅靴先后踏实，等你一句话。
      choices:
        - {en: Tell her to stop him., zh: 让她拦住他。}
        - {en: Ask who sent him., zh: 问是谁派他来的。}
        - {en: "Let him finish, and follow him.", zh: 等他写完，再跟上去。}
    first_breath:
      modes: [champion]
      text:
        en: >-
          The last thing you remember is the pump stopping. Now there is air in your helmet again, and it tastes of
          someone else's supper. A pilot called {Person.pilot.name} stands on the stairs above you, holding the other
          end of a cord with three knots. Nineteen years have passed. Your name is all you have left, and anyone who
          learns it can use it against you. "They're going to drown my street," the pilot says. "I could order you,
          but I'd rather ask. Who are you?"
        zh: 你记得的最后一件事，是气泵停了。现在头盔里又有了空气，带着别人晚饭的味道。一位叫{Person.pilot.name}的领港员站在上面的台阶上，手里攥着绳子的另一头，绳上有三个结。十九年过去了。你只剩下一个名字，而谁知道了它，谁就能拿它对付你。“他们要淹我那条街，”领港员说，“我可以命令你，但我宁愿问。你是谁？”
      choices:
        - {en: Trust her with your name., zh: 把名字托付给她。}
        - {en: "Name your price: find who worked the pump.", zh: 开出条件：找到当年摇泵的人。}
        - {en: "Say nothing, and walk toward Candlewick.", zh: 一言不发，朝烛芯坊走去。}
    page_eighty:
      modes: [bystander]
      patch: {entities: {Person: {registrar: {present: true}}}}
      text:
        en: >-
          The sea left at noon, and four green lamps have lit themselves on the wall outside. None of that is your
          department. But a woman at the counter wanted her husband's birth record, and you found that the Candlewick
          rolls go from page 80 to page 112, with a row of neat stubs between. Everyone knows that Candlewick was
          empty when it drowned. You are still counting stubs when {Person.registrar.name} speaks behind you, very
          softly. "I'll take that volume. And your key, I think."
        zh: 海水正午退去，外墙上四盏绿灯自己亮了起来。这些都不归你管。可是柜台前有个女人要查丈夫的出生记录，你翻开烛芯坊的名册，发现第八十页之后就是一百一十二页，中间只剩一排齐整的纸茬。人人都知道，烛芯坊被淹时是空的。你还在数纸茬，{Person.registrar.name}在你身后轻轻开了口：“那一册交给我吧。还有你的钥匙。”
      choices:
        - {en: Ask him what was on the pages., zh: 问他那些书页上写着什么。}
        - {en: Say that you left the key at home., zh: 说钥匙落在家里了。}
        - {en: "Hand them over, and go after the woman.", zh: 都交给他，然后去追那个女人。}
    a_record_request:
      modes: [bystander]
      patch: {entities: {Person: {fiddler: {place: tally_house, present: true}}}}
      text:
        en: >-
          You are closing the counter on the first night of the Ebb when water runs in under the door, and someone in
          wedding clothes follows it. {Person.fiddler.name} lays a ruined violin on your blotter. "I'd like to see a
          record of my death, please. I'm told there isn't one." You have already looked: thirty-one pages are gone
          from the Candlewick rolls. Outside, someone with a heavy tread is trying each door in the street.
        zh: 退潮头一晚，你正要关柜台，门缝下淌进水来，跟着进来一位穿喜宴礼服的客人。{Person.fiddler.name}把一只泡坏的提琴搁在你的吸墨纸上：“劳驾，我想查查我的死亡记录。听说没有。”你其实已经翻过了：烛芯坊的名册少了三十一页。门外，有个脚步沉重的人正挨家挨户地推门。
      choices:
        - {en: Hide the visitor in the archive., zh: 把来客藏进档案库。}
        - {en: Take down their particulars., zh: 照章登记来客的情况。}
        - {en: "Open the door, and see who is looking.", zh: 开门看看是谁在找人。}

  languages:
    zh:
      entities:
        Place:
          pilot_stairs: {name: 领港台阶, description: 六十级长满海草的台阶，原本直通水面。如今船只歪在下面的泥里。}
          eel_market: {name: 鳗鱼市, description: 四千人住在吊脚楼上，没有一个保过险。}
          ropewalk: {name: 绳厂街, description: 排屋、焦油味，还有疏浚工会的会堂。}
          orangery: {name: 橘园道, description: 九十座玻璃顶的宅邸，仆人们奉命留下看家。}
          bottle_lane: {name: 瓶子巷, description: 穷人在后门排队卖气息，前门再把它卖出去。}
          tally_house: {name: 名册楼, description: 全城的档案所。外墙上亮着四盏绿灯，穹顶下一只铁钩虚位以待。}
          candlewick: {name: 沉没的烛芯坊, description: 上一回被海带走的街区，如今又露了出来。饭桌上还摆着碗筷。}
        Person:
          pilot: {name: 柯映思, goal: 不让海水淹了家人住的鳗鱼市。}
          clerk: {name: 彭思礼, goal: 弄清烛芯坊的名册为何从第八十页直接跳到一百一十二页。}
          assessor: {name: 谭禄堪, goal: 把鳗鱼市交给海——只有这个街区不用远虑保险行赔一分钱。}
          forewoman: {name: 凯布娜, goal: 把橘园道交给海，让富人也付一次账。}
          registrar: {name: 马尔维, goal: 到死都别让人打开书桌后那堵墙；不然，就求得原谅。}
          bottler: {name: 席婆婆, goal: 哪一方的生意都做，并及时打听到该搬离哪个街区。}
          diver: {name: 潜水人, goal: 找到当年替她摇气泵的人，问一句泵为什么停了。}
          bailiff: {name: 执达吏, goal: 把兜里最后一张传票，送到当年派他进烛芯坊的人手上。}
          midwife: {name: 接生婆, goal: 想知道当年从屋顶递出去的那个婴儿活下来没有。}
          fiddler: {name: 琴师, goal: 把那支被大水打断的婚礼舞曲拉完，不系任何人的绳。}
        Purse:
          pilot_purse: {name: 领港费}
          clerk_purse: {name: 书记员的积蓄}
          provident_fund: {name: 远虑保险行的专款}
          strike_fund: {name: 罢工基金}
          till: {name: 席婆婆的钱柜}
        Item:
          plumb: {name: 定潮锤}
          pages: {name: 从烛芯坊名册上割下的书页}
          chart: {name: 旧街道图}
          archive_key: {name: 档案库钥匙}
          notice: {name: 泡烂的迁出传票}
          dance_card: {name: 有乐手签名的婚礼舞单}
        Fact:
          the_rule: {text: 平潮时把定潮锤挂进名册楼的人，可以决定海带走哪个街区。}
          empty_ward: {text: 烛芯坊在被淹之前就已经撤空了。}
          struck_out: {text: 烛芯坊淹死了六百人。为了不付赔款，他们被从名册上割掉了。}
          in_the_wall: {text: 割下的书页砌在掌册官书桌后的墙里。}
          in_the_hall: {text: 定潮锤在烛芯坊喜堂的地板下。}
          third_way: {text: 海是来讨那些没入账的死者的。只要每位斗士都被叫出真名，且无一被打散，它就不带走任何街区。}
          child_lived: {text: 烛芯坊屋顶上的那个婴儿活了下来，如今在席婆婆的后门卖气息。}
          gates_locked: {text: 远虑保险行买了铁链，准备锁住鳗鱼市的栅门。}
        Scheduled:
          offer: {text: 谭禄堪派执达吏上门开价：五百枚钱，换人袖手旁观。}
          dredge: {text: 疏浚工开始逐街挖掘烛芯坊。}
          hunt: {text: 执达吏去追捕日渐虚弱的琴师。若无人插手，两人将交手。}
          ball: {text: 橘园道举办低潮舞会，休战一夜，遍邀召唤者。}
          found: {text: 若定潮锤还没被取走，疏浚工会挖到它并运回绳厂街。}
          fire: {text: 谭禄堪的人放火烧档案库，连同藏在里面的东西。}
          gates: {text: 各街区关闭栅门，等候海水归来。}
        Beat: {low_water: {title: 低潮}}
        Objective: {find_plumb: {text: 查明定潮锤的下落。}, know_rivals: {text: 弄清还有谁想要它，又想淹哪里。}}
        Faction:
          provident: {name: 远虑保险行, goal: 买通巡夜队，锁死鳗鱼市的栅门。}
          dredgers: {name: 疏浚工会, goal: 挖出定潮锤，向名册楼进发。}
          widows: {name: 烛芯坊遗属会, goal: 逼名册楼承认他们的亲人曾经活过。}
        Hook:
          music: {text: 每夜泥滩上都有琴声，总在同一小节戛然而止。}
          pump: {text: 凯布娜不肯看潜水人，屋里只要有泵她就走。}
          plaster: {text: 掌册官办公室的一堵墙开始渗出咸水。}
          last_notice: {text: 执达吏那张传票的收件人正是他的召唤者，后者不许他念出来。}
        Trait:
          sums: {text: 相信损失最小就是最仁慈，而且只计算保过险的东西。}
          never_again: {text: 在工友面前从不退让。}
          timid: {text: 凡是白纸黑字的命令，一概照办。}
      state:
        identity:
          - [pilot, role, 没了港湾的领港员]
          - [clerk, role, 名册楼三等书记员]
          - [assessor, role, 远虑保险行首席估损师]
          - [forewoman, role, 疏浚工会的领头人]
          - [registrar, role, 名册楼掌册官]
          - [bottler, role, 瓶装气息贩子]
          - [diver, looks, 铜头盔里仍灌满海水，拖着一截断掉的气管]
          - [bailiff, looks, 高礼帽上结满藤壶，手里捏着一支粉笔]
          - [midwife, looks, 袖子挽着，两条胳膊总举得略高]
          - [fiddler, looks, 一身喜宴礼服，襟上别着一朵海葵]
        secret:
          - [diver, true_name, 欧棠心]
          - [diver, hidden_power, 四十寻（深海的全部重量压向一点）]
          - [bailiff, true_name, 柯安肃]
          - [bailiff, hidden_power, 查封（凡被他画上粉笔记号的东西，主人再也提不动）]
          - [midwife, true_name, 黎佩慈]
          - [midwife, hidden_power, 胎动（附近每块木板、每根房梁都记起自己曾经活着）]
          - [fiddler, true_name, 戴可闻]
          - [fiddler, hidden_power, 从头再来（听见琴声的人只能重复自己最后三步）]
          - [assessor, motive, 上一回挂锤的就是他，那时警报还没传遍]
          - [forewoman, motive, 她为了躲浪，松开了一位潜水员的气泵]
          - [registrar, motive, 他亲手割下的书页上，有他亲妹妹的名字]
        leverage: [[assessor, registrar, 割册的命令上只有掌册官一个人的签名。]]
        voice:
          - [diver, surface, 慢条斯理，冷不丁一句玩笑，声音像从井底传来。]
          - [bailiff, surface, 只用公文的腔调说话。]
          - [bailiff, inner, 平实而疲惫。当年能敲的门他都敲了。]
          - [midwife, surface, 管谁都叫乖乖，还提醒人家喘气。]
          - [fiddler, surface, 油嘴滑舌，总在数拍子。]
          - [assessor, surface, 温和、精确，句句带数字。]
          - [forewoman, surface, 对一个人说话也像在开大会。]

  # For play with no game master.
  menus:
    openings:
      three_knots:
        - choose: go
          given: {to: candlewick}
          say:
            en: "The tune leads you out over the mud, and breaks off at the same bar each time."
            zh: "琴声引着你们走过淤泥，每次都断在同一个小节。"
        - choose: go
          given: {to: bottle_lane}
          say:
            en: "She clanks along behind you. People cross the street without seeming to know why."
            zh: "她哐当哐当地跟在后面。路人纷纷绕开，自己也说不清为什么。"
        - choose: talk
          given: {who: diver}
          say:
            en: "“The air stopped,” she says. “There was someone on the pump, and then there wasn't. I'd like to ask them why.”"
            zh: "“气断了。”她说，“气泵边上本来有人，后来就没了。我想问问那人为什么。”"
      chalk_on_the_door:
        - choose: send_to_fight
          given: {own: diver, foe: bailiff}
          say:
            en: "“Gladly,” she says, and the whole street feels her first step."
            zh: "“乐意。”她说。她迈出第一步，整条街都震了一下。"
        - choose: talk
          given: {who: bailiff}
          say:
            en: "“The undersigned acts for Mr Thrale, of the Provident Assurance.” The chalk hesitates. “The undersigned is not required to like it.”"
            zh: "“本人受保险行方面委派。”粉笔顿了一下，“本人并无义务喜欢这份差事。”"
        - choose: go
          given: {to: orangery}
          events: [{event: enter, who: bailiff, place: orangery}]
          say:
            en: "He numbers your mother's door, and forty more. Then he walks uphill to report, and you walk after him."
            zh: "他给你母亲的门编了号，又编了四十扇。随后他上坡去复命，你跟在后面。"
      first_breath:
        - choose: disclose
          given: {slot: true_name, to: pilot}
          say:
            en: "It comes up like a stone out of mud. She repeats it once, under her breath, and never again."
            zh: "那名字像石头一样从泥里拔了出来。她低声念了一遍，此后再没提起。"
        - choose: talk
          given: {who: pilot}
          say:
            en: "“Done,” she says, too quickly. “The old pump crews all went to the Ropewalk. We'll ask there.”"
            zh: "“成交。”她答得太快了，“当年压气泵的人都搬去了绳厂街。我们去那儿问。”"
        - choose: go
          given: {to: candlewick}
          say:
            en: "Your boots remember the way. After a moment, the cord goes slack: she is following."
            zh: "你的靴子还认得路。过了一会儿，绳子松了——她跟上来了。"
      page_eighty:
        - choose: talk
          given: {who: registrar}
          say:
            en: "“Damp,” he says. “They were spoiled by damp.” He is not looking at you, but at the wall behind his desk."
            zh: "“受潮了，”他说，“那几页是受潮烂掉的。”他没看你，看的是他书桌后面那堵墙。"
        - events: [{event: feel, who: registrar, toward: actor, trust_by: 1, reason: how they began}]
          say:
            en: "He knows that it is in your pocket. He seems, if anything, relieved."
            zh: "他知道钥匙就在你口袋里。他看上去反倒松了口气。"
        - choose: go
          given: {to: eel_market}
          say:
            en: "You leave the volume on his desk, forget the key, and follow her black shawl downhill until the crowd takes it."
            zh: "你把册子留在他桌上，“忘了”交钥匙，追着她的黑披肩下了坡，直到它没入人群。"
      a_record_request:
        - choose: talk
          given: {who: fiddler}
          events: [{event: feel, who: fiddler, toward: actor, trust_by: 1, reason: how they began}]
          say:
            en: "You put the visitor between two stacks of rate books. The tread stops at your door, tries it, and goes on."
            zh: "你把来客藏进两摞税册之间。那脚步在你门前停下，推了推门，又走远了。"
        - choose: talk
          given: {who: fiddler}
          say:
            en: "“Occupation, fiddler. Address, under water. Name…” A smile. “When I know you better.”"
            zh: "“职业，琴手。住址，水底。姓名嘛……”对方一笑，“等熟了再说。”"
        - events: [{event: enter, who: bailiff, place: actor.place}]
          say:
            en: "A tall hat crusted with barnacles fills the doorway. “The undersigned is seeking a musician.”"
            zh: "一顶结满藤壶的高帽堵住了门口。“本人正在查找一名乐师。”"

    choices:
      read_the_names:
        priority: 10
        if: "pages.holder == actor and some(c in Person: c.nature == risen and not knows_name(actor, c))"
        name: {en: "Search the cut pages for a name", zh: "在被裁下的名册里找名字"}

    replies:
      a_name_is_found:
        to: read_the_names
        for: {c: Person}
        if: c.nature == risen and not knows_name(actor, c)
        turn: {minutes: 60}
        events: [{event: expose, who: c, slot: true_name, to: actor, how: found in the record}]
        say: {en: "It takes an hour, but one entry fits {c.name}.", zh: "查了一个钟头，有一条与{c.name}对得上。"}

    moves:
      thrale_makes_an_offer:
        if: offer.outcome == happened and old(offer.outcome) == pending and bailiff.nature == risen
        events: [{event: enter, who: bailiff, place: actor.place}]
        say:
          en: "{bailiff.name} has found you. “The addressee is advised that staying out of this would be worth five hundred coins, payable afterwards.”"
          zh: "{bailiff.name}找上门来。“兹通知收件人：置身事外可得五百枚钱，事后支付。”"
      the_hunt:
        if: hunt.outcome == happened and old(hunt.outcome) == pending
        events:
          - event: skirmish
            who: bailiff
            foe: fiddler
            place: candlewick
            cause: {en: One of them was sent to clear the field., zh: 其中一方奉命去扫清对手。}
            sign: {en: "Out on the mud the fiddle breaks off early, and two green lamps flicker.", zh: 淤泥那头的琴声提早断了，两盏绿灯闪了几闪。}
      the_dredgers_find_it:
        if: found.outcome == happened and old(found.outcome) == pending and plumb.hidden
        events: [{event: pass_item, item: plumb, holder: forewoman}]
        say:
          en: "A cheer goes up from Candlewick. The dredgers have found the Plumb, and {forewoman.name} has it."
          zh: "淤泥那头传来一阵欢呼。挖泥工找到了定潮锤，它现在在{forewoman.name}手里。"
