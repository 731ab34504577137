# The ship lies bow down, so the short way between her ends floods first:
#
#   boat - deck 9 - saloon 7 - chapel 6 - suite 6 (sealed)
#           |          |
#        boilers 6   galley 5
#           |          |
#         hold 4 --- steerage 3
#           |
#      strongroom 4 (sealed)
entities:
  Place:
    boat: {name: The Second Chance, description: "A steam launch with more patches than plates."}
    deck: {name: Promenade Deck, floods_at: 9, description: "It slopes like a roof. The deckchairs have slid into one heap."}
    saloon: {name: Grand Saloon, floods_at: 7, hoard: 100, description: "The tables are bolted down, and still laid for a wedding."}
    chapel: {name: Ship's Chapel, floods_at: 6, description: "The sanctuary lamp hangs at the angle of the wreck."}
    suite: {name: Bridal Suite, floods_at: 6, hoard: 300, sealed: true, description: "Dry as a biscuit. Nobody has slept here."}
    galley: {name: Galley, floods_at: 5, description: "Copper pans knock together with every swell."}
    steerage: {name: Steerage, floods_at: 3, hoard: 50, description: "Sixty bunks, and a gate that was locked from above."}
    boilers: {name: Boiler Room, floods_at: 6, has_pump: true, description: "The bilge pump is the one thing aboard that was well made."}
    hold: {name: Forward Hold, floods_at: 4, description: "The ship's bell has been carried down here, and muffled."}
    strongroom: {name: Strongroom, floods_at: 4, hoard: 700, sealed: true, description: "A duchess's dowry, in far too few boxes."}
  Party:
    crew: {name: The launch's crew}
  Person:
    sunniva:
      {name: Sunniva Roke, age: 31, gender: female, craft: diver, is_player: true, party: crew, place: deck,
       goal: "Reach steerage, and find out whether your sister Linnet got off the ship."}
    tobit:
      {name: Tobit Marl, age: 49, gender: male, craft: porter, is_player: true, party: crew, place: deck,
       goal: "Find the key that you dropped here last winter, before anyone else does."}
    kestrel:
      {name: Kestrel Ondry, age: 26, gender: nonbinary, craft: engineer, is_player: true, party: crew, place: deck,
       goal: "Prove that your boilers did not sink her, and repay Ansel the 120 crowns for your lawyer."}
    ansel:
      {name: Ansel Dray, age: 62, gender: male, craft: scholar, is_player: true, party: crew, place: deck,
       goal: "Get into the Bridal Suite, and keep 200 crowns to retire on."}
    assessor:
      {name: Assessor Lisle, age: 45, gender: female, place: boat, tier: major,
       goal: "Collect the salvage fee, and close the file without a scandal."}
    widow:
      {name: The woman in oilskins, age: 29, gender: female, place: galley, tier: major,
       goal: "Burn the letter in the Bridal Suite, and stay dead."}
    gannet:
      {name: Purser Gannet, age: 53, gender: male, place: hold, tier: major,
       goal: "Keep everyone away from the seacocks, even if it means flooding the hold."}
  Purse:
    sunniva_purse: {name: Sunniva's purse, owner: sunniva, coins: 9}
    tobit_purse: {name: Tobit's purse, owner: tobit, coins: 14}
    kestrel_purse: {name: Kestrel's purse, owner: kestrel, coins: 1}
    ansel_purse: {name: Ansel's purse, owner: ansel, coins: 20}
    bribe: {name: Gannet's money belt, owner: gannet, coins: 150}
  Item:
    wrench: {name: Seacock wrench, holder: gannet}
    gate_key: {name: Steward's gate key, place: steerage, hidden: true}
    letter: {name: Unsent letter, place: suite, hidden: true}
  Fact:
    litany: {text: "Both seals open to the wedding vow, in three verses: of salt, of the bell and of the lamp.", privacy: public}
    salt_verse: {text: "Salt verse: I will share my last pinch.", verse: salt, clue: true, found_at: galley}
    bell_verse: {text: "Bell verse: I will answer in any fog.", verse: bell, clue: true, found_at: hold}
    lamp_verse: {text: "Lamp verse: I will sit up until you are home.", verse: lamp, clue: true, found_at: chapel}
    chalked_note:
      {text: "Chalked over a bunk: Out by the coal chute. Ask for Linnet at Port Ennis.",
       clue: true, only_for: diver, found_at: steerage}
    light_boxes:
      {text: "The drag marks are too shallow. Half of the dowry's boxes came aboard empty.",
       clue: true, only_for: porter, found_at: hold}
    open_seacocks:
      {text: "The boilers are sound. The seacocks were opened with a wrench.",
       clue: true, only_for: engineer, found_at: boilers}
    no_wedding:
      {text: "The register has the groom's name and a blot. There never was a wedding.",
       clue: true, only_for: scholar, found_at: chapel}
  Scheduled:
    scuttling: {text: "Gannet opens the last seacock, unless he has lost his wrench.", due_at: 1365, hidden: true}

state:
  clock: 1320
  tide_turns: 1340
  pump_spells: 4
  boat: boat
  charter: 550
  passage:
    - [boat, deck]
    - [deck, saloon]
    - [deck, boilers]
    - [saloon, chapel]
    - [chapel, suite]
    - [saloon, galley]
    - [galley, steerage]
    - [steerage, hold]
    - [boilers, hold]
    - [hold, strongroom]
  identity:
    - [sunniva, role, Hull diver]
    - [tobit, role, Furniture mover]
    - [kestrel, role, Disgraced boilermaker]
    - [ansel, role, Retired tutor]
    - [assessor, role, The underwriters' agent]
    - [widow, role, Beachcomber]
    - [gannet, role, The last officer off the ship]
  secret:
    - [sunniva, motive, She bought her sister's ticket to be rid of her.]
    - [tobit, motive, He was the steward who locked the steerage gate.]
    - [kestrel, motive, They signed for the boilers without testing them.]
    - [ansel, motive, He taught the bride to forge a death certificate.]
    - [widow, true_name, Duchess Ottoline Varr]
    - [gannet, motive, He sank the ship to hide what he had stolen.]
  knows:
    - [widow, salt_verse]
    - [widow, lamp_verse]
    - [widow, no_wedding]
    - [gannet, open_seacocks]
    - [gannet, light_boxes]
  debt:
    - [kestrel, ansel, 120]
  rank:
    - [sunniva, finesse, 3]
    - [tobit, might, 3]
    - [kestrel, wits, 3]
    - [ansel, wits, 1]
    - [ansel, presence, 2]
    - [gannet, might, 2]
    - [widow, presence, 3]

about:
  title: {en: The Wreck of the Dowager, zh: 太后号残骸}
  summary:
    en: A wedding ship on a reef, with two sealed doors and time for perhaps one. She did not sink by herself.
    zh: 婚礼船搁在礁上，有两道封门，时间也许只够开一道。她不是自己沉的。
  tags: [heist, mystery, shipwreck, night]
  guide:
    en: >-
      Four of you have one tide to fill the crew's chest. Moving, searching, looting, pumping and unsealing each take
      five minutes, and you can all act at once, so split up. Find three verses, and meet to share them. They open both
      seals, but each seal hurries the flood unless the scholar opens it. Only you see what you find and carry. Under
      water you have ten minutes of air; after that the sea throws you back to the boat and keeps your haul. The diver
      has twice the air, the porter carries more, and the engineer can pump. The chest pays for the boat, and the rest
      is split in four. What you do not stow, you keep.
    zh: >-
      你们四人只有一次退潮的时间来装满公箱。移动、搜索、取宝、抽水、解封各花五分钟，四人可以同时行动，所以要分头走。找到三句祷词，会合后互相告知。两道封门都能用它打开，但只要不是学者来开，潮水就会提前。你的发现和背囊只有你自己看得见。水下的空气只够十分钟，之后大海会把你冲回船边，并留下你的财宝。潜水员的空气多一倍，脚夫背得更多，机匠会抽水。公箱先付船钱，余下的四人平分。没交出来的，归你自己。
  player: sunniva
  character:
    diver: Person.sunniva.name
    porter: Person.tobit.name
    engineer: Person.kestrel.name
    scholar: Person.ansel.name
    title: identity(sunniva, role)
    background: identity(sunniva, history)
  # With fewer players the rest of the crew come along, and the charter is smaller.
  players:
    "1":
      state: {charter: 125}
      entities:
        Person:
          tobit: {is_player: false, present: true}
          kestrel: {is_player: false, present: true}
          ansel: {is_player: false, present: true}
    "2":
      state: {charter: 275}
      entities:
        Person:
          kestrel: {is_player: false, present: true}
          ansel: {is_player: false, present: true}
    "3":
      state: {charter: 400}
      entities:
        Person:
          ansel: {is_player: false, present: true}
    "4": {}
  preferences: {pace: pace, intensity: intensity, hints: hints}

  modes:
    spring_tide:
      title: {en: Spring tide, zh: 大潮}
      summary: {en: Twenty minutes of slack water., zh: 平潮只有二十分钟。}
    neap_tide:
      title: {en: Neap tide, zh: 小潮}
      summary: {en: "Forty minutes of slack water, for a first game.", zh: 平潮有四十分钟，适合第一次玩。}
      patch: {state: {tide_turns: 1360}}

  openings:
    a_light_below:
      text:
        en: >-
          Ten at night, on the tilted deck of the Dowager. By morning the tide will have dragged her off the reef for
          good. Assessor Lisle stays in the launch with her umbrella and her terms: {charter} crowns, or the
          underwriters take your boat. The dowry lies behind two seals, and the vow that opens them was written up in
          the chapel, the galley and the hold. The ship has been empty since winter. Through the galley skylight, you
          see someone put out a candle.
        zh: >-
          夜里十点，你们站在太后号倾斜的甲板上。天亮之前，潮水就会把她永远拖下礁石。莱尔估价员撑着伞留在汽艇里，条件只有一个：{charter} 克朗，否则保险行收走你们的船。嫁妆锁在两道封门之后，开门的誓词分别写在礼拜堂、厨房和货舱里。这条船从冬天起就没有人了。可透过厨房的天窗，你们看见有人吹灭了一支蜡烛。
      choices:
        - {en: "Split up: two by the saloon, two by the boiler room.", zh: 分头行动：两人走大厅，两人走锅炉房。}
        - {en: Make for the galley together., zh: 一起去厨房。}
        - {en: Ask the Assessor who else knows of the wreck., zh: 问问估价员还有谁知道这条船。}

  languages:
    zh:
      entities:
        Place:
          boat: {name: 再来一次号, description: 一条补丁比船板还多的汽艇。}
          deck: {name: 散步甲板, description: 斜得像屋顶，躺椅全滑成了一堆。}
          saloon: {name: 宴会大厅, description: 桌子钉在地板上，婚宴的餐具还摆着。}
          chapel: {name: 礼拜堂, description: 长明灯顺着船身的角度斜挂着。}
          suite: {name: 新娘套房, description: 干得像饼干。没有人在这里睡过。}
          galley: {name: 厨房, description: 每来一个浪，铜锅就互相磕碰。}
          steerage: {name: 统舱, description: 六十个铺位，一道从上面锁住的铁栅。}
          boilers: {name: 锅炉房, description: 全船只有这台舱底泵造得结实。}
          hold: {name: 前货舱, description: 船钟被人搬到这里，还裹上了布。}
          strongroom: {name: 保险库, description: 女公爵的嫁妆，箱子少得可疑。}
        Party: {crew: {name: 汽艇的船员}}
        Person:
          sunniva: {name: 苏妮瓦, goal: 到统舱去，弄清妹妹琳内特有没有逃下船。}
          tobit: {name: 托比特, goal: 抢在别人之前，找回你去年冬天掉在这里的钥匙。}
          kestrel: {name: 红隼, goal: 证明沉船不是你的锅炉害的，再还清安塞尔垫的 120 克朗律师费。}
          ansel: {name: 安塞尔, goal: 进入新娘套房，再留下 200 克朗养老。}
          assessor: {name: 莱尔估价员, goal: 收齐打捞费，不声不响地结案。}
          widow: {name: 穿油布衣的女人, goal: 烧掉新娘套房里的信，继续当个死人。}
          gannet: {name: 甘尼特事务长, goal: 不让任何人靠近通海阀，哪怕淹掉货舱。}
        Purse:
          sunniva_purse: {name: 苏妮瓦的钱袋}
          tobit_purse: {name: 托比特的钱袋}
          kestrel_purse: {name: 红隼的钱袋}
          ansel_purse: {name: 安塞尔的钱袋}
          bribe: {name: 甘尼特的钱腰带}
        Item:
          wrench: {name: 通海阀扳手}
          gate_key: {name: 乘务员的铁栅钥匙}
          letter: {name: 没寄出的信}
        Fact:
          litany: {text: 两道封门都用婚誓打开，共三句：盐之句、钟之句、灯之句。}
          salt_verse: {text: 盐之句：最后一撮盐，我也分给你。}
          bell_verse: {text: 钟之句：再大的雾，我也应你。}
          lamp_verse: {text: 灯之句：你不回家，我不熄灯。}
          chalked_note: {text: 铺位上方有粉笔字：我从煤槽出去了，到恩尼斯港找琳内特。}
          light_boxes: {text: 拖痕太浅了。嫁妆箱有一半上船时就是空的。}
          open_seacocks: {text: 锅炉完好。通海阀是被人用扳手拧开的。}
          no_wedding: {text: 登记簿上只有新郎的名字和一团墨迹。婚礼根本没有举行。}
        Scheduled: {scuttling: {text: 甘尼特去开最后一个通海阀，除非他丢了扳手。}}
      state:
        identity:
          - [sunniva, role, 船底潜水员]
          - [tobit, role, 搬家工]
          - [kestrel, role, 名声扫地的锅炉匠]
          - [ansel, role, 退休的家庭教师]
          - [assessor, role, 保险行的代理人]
          - [widow, role, 赶海的人]
          - [gannet, role, 最后离船的高级船员]
        secret:
          - [sunniva, motive, 她给妹妹买船票，是为了把她打发走。]
          - [tobit, motive, 他就是锁上统舱铁栅的那个乘务员。]
          - [kestrel, motive, 当初没有试压就给锅炉签了字。]
          - [ansel, motive, 是他教新娘伪造了死亡证明。]
          - [widow, true_name, 奥托琳·瓦尔女公爵]
          - [gannet, motive, 他弄沉这条船，是为了掩盖自己的偷窃。]

  # For play with no game master.
  menus:
    openings:
      a_light_below:
        - choose: go
          given: {to: saloon}
          say:
            en: "You take the saloon. Each of the others must find their own way."
            zh: "你走客厅这一路。其余的人各走各的。"
        - choose: go
          given: {to: saloon}
          say:
            en: "The way to the galley is through the saloon. You can still smell the candle."
            zh: "去厨房得先穿过客厅。蜡烛的气味还没散。"
        - choose: go
          given: {to: boat}
          say:
            en: "“Everyone who was aboard,” she says, “and they are all accounted for. Nearly all.”"
            zh: "“当时在船上的人都知道，”她说，“他们都有下落了。差不多都有。”"
