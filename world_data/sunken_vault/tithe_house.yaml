# The chart, with the mark at which each chamber floods:
#
#   boat - stair 8 - hall 6 -+- cloister 5 - crypt 3
#            |        |      +- archive 5 - gallery 7
#            + pumps 7+      +- antechamber 5 - vault 4 (sealed)
entities:
  Place:
    boat: {name: The Patient Margaret, description: "A tarred salvage lugger, moored to the weathervane."}
    stair: {name: Tellers' Stair, floods_at: 8, description: "Ninety steps, slick with weed, winding down from the roof."}
    pumps: {name: Pump Room, floods_at: 7, has_pump: true, description: "A beam engine, with one hand lever that still moves."}
    hall: {name: Weighing Hall, floods_at: 6, description: "Five doors, and a pair of scales tall enough to weigh a horse."}
    cloister: {name: Salt Cloister, floods_at: 5, hoard: 50, description: "Every pillar wears a white crust as thick as a coat."}
    crypt: {name: Bell Crypt, floods_at: 3, hoard: 150, description: "The curfew bell lies where it fell, through three floors."}
    archive: {name: Slate Archive, floods_at: 5, description: "The accounts were kept on slate, and are all still here."}
    gallery: {name: Lamp Gallery, floods_at: 7, hoard: 100, description: "A dead end of green glass, where someone has been living."}
    antechamber: {name: Oath Room, floods_at: 5, description: "A bronze door with three mouths and no keyhole."}
    vault: {name: Tithe Vault, floods_at: 4, hoard: 1200, sealed: true, description: "Eleven years of the sea-wall tax."}
  Party:
    crew: {name: The Margaret's crew}
  Person:
    neve:
      {name: Neve Tarrow, age: 27, gender: female, craft: diver, is_player: true, party: crew, place: stair,
       goal: "Learn how your father, Old Tarrow, died here, and keep 100 crowns for his stone."}
    bram:
      {name: Bram Oakum, age: 41, gender: male, craft: porter, is_player: true, party: crew, place: stair,
       goal: "Pay Mother Sedge the 150 crowns that you owe her, before the crew hears why."}
    ilo:
      {name: Ilo Quillon, age: 34, gender: nonbinary, craft: engineer, is_player: true, party: crew, place: stair,
       goal: "Find out why the sea wall failed, and save the boat: it is your only home."}
    maud:
      {name: Maud Ferrier, age: 58, gender: female, craft: scholar, is_player: true, party: crew, place: stair,
       goal: "Reach the last ledger before anyone else reads it."}
    sedge:
      {name: Mother Sedge, age: 66, gender: female, place: boat, tier: major,
       goal: "Collect the charter, or better still, take the boat back."}
    corvin:
      {name: Corvin Pike, age: 38, gender: male, place: cloister, tier: major,
       goal: "Let the crew open the vault, then open the sluice and pick over what they drop."}
    wick:
      {name: Old Wick, age: 79, gender: male, place: gallery, tier: supporting,
       goal: "Keep the lamp alight until somebody with the right to do so relieves him."}
  Purse:
    neve_purse: {name: Neve's purse, owner: neve, coins: 6}
    bram_purse: {name: Bram's purse, owner: bram, coins: 2}
    ilo_purse: {name: Ilo's purse, owner: ilo, coins: 11}
    maud_purse: {name: Maud's purse, owner: maud, coins: 30}
    strongbox: {name: Sedge's strongbox, owner: sedge, coins: 900}
  Item:
    crowbar: {name: Crowbar, holder: bram}
    sluice_key: {name: Sluice key, holder: corvin}
    whistle: {name: Bell-ringer's whistle, place: crypt, hidden: true}
    ledger: {name: The last ledger, place: vault, hidden: true}
  Fact:
    litany: {text: "The vault opens to three verses: of salt, of the bell and of the lamp.", privacy: public}
    salt_verse: {text: "Salt verse: What the sea lends, the sea will count.", verse: salt, clue: true, found_at: cloister}
    bell_verse: {text: "Bell verse: Ring once for the living, and wait.", verse: bell, clue: true, found_at: crypt}
    lamp_verse: {text: "Lamp verse: Leave a light for the last one out.", verse: lamp, clue: true, found_at: gallery}
    fathers_knot:
      {text: "The bell rope is tied off with Old Tarrow's knot. He stayed to ring the alarm.",
       clue: true, only_for: diver, found_at: crypt}
    hollow_wall:
      {text: "The north wall rings hollow. A strong arm could break through to the Oath Room.",
       clue: true, only_for: porter, found_at: cloister}
    sand_mortar:
      {text: "The sea wall was patched with sand and whitewash. The repairs were never paid for.",
       clue: true, only_for: engineer, found_at: pumps}
    second_signature:
      {text: "The order to stop the repairs bears two signatures. The other is E. Sedge.",
       clue: true, only_for: scholar, found_at: archive}
    false_calm: {text: "The vault is watertight, and safe at any tide.", is_true: false}
  Scheduled:
    sluice: {text: "Corvin makes for the sluice, unless he has been bought or has lost its key.", due_at: 290, hidden: true}

state:
  clock: 240
  tide_turns: 260
  pump_spells: 3
  boat: boat
  charter: 500
  passage:
    - [boat, stair]
    - [stair, pumps]
    - [stair, hall]
    - [pumps, hall]
    - [hall, cloister]
    - [cloister, crypt]
    - [hall, archive]
    - [archive, gallery]
    - [hall, antechamber]
    - [antechamber, vault]
  identity:
    - [neve, role, Pearl diver]
    - [bram, role, Dock porter]
    - [ilo, role, Ship's engineer]
    - [maud, role, Reader of old accounts]
    - [sedge, role, Moneylender who holds the boat's papers]
    - [corvin, role, Wrecker]
    - [wick, role, Lamplighter]
  secret:
    - [neve, motive, She has sworn to ruin whoever let the wall fail.]
    - [bram, motive, He sold a copy of the chart to a wrecker.]
    - [ilo, motive, They have already pledged their share for a new boiler.]
    - [maud, motive, She was the clerk who stopped the repairs.]
    - [sedge, motive, She hired the wrecker to make sure that the crew fails.]
    - [wick, true_name, Provost Aldous Venn]
  knows:
    - [wick, lamp_verse]
    - [wick, second_signature]
    - [corvin, false_calm]
  debt:
    - [bram, sedge, 150]
  rank:
    - [neve, finesse, 3]
    - [bram, might, 3]
    - [ilo, wits, 2]
    - [ilo, finesse, 1]
    - [maud, wits, 2]
    - [maud, presence, 1]
    - [corvin, might, 1]
    - [corvin, finesse, 2]
    - [sedge, presence, 3]

about:
  title: {en: The Tithe House, zh: 什一税楼}
  summary:
    en: A drowned town's treasury stands clear of the sea for one hour. Somebody let the sea wall fail.
    zh: 沉没小镇的金库只露出海面一个钟头。当年的海堤，是有人任它垮掉的。
  tags: [heist, mystery, sea]
  guide:
    en: >-
      Four of you have one tide to fill the crew's chest. Moving, searching, looting, pumping and unsealing each take
      five minutes, and you can all act at once, so split up. Find three verses, meet to share them, and open the vault.
      Only you see what you find and carry. Under water you have ten minutes of air; after that the sea throws you
      back to the boat and keeps your haul. The diver has twice the air, the porter carries more, the engineer can
      pump, and the scholar opens a seal without hurrying the flood. The chest pays for the boat, and the rest is split
      in four. What you do not stow, you keep.
    zh: >-
      你们四人只有一次退潮的时间来装满公箱。移动、搜索、取宝、抽水、解封各花五分钟，四人可以同时行动，所以要分头走。找到三句祷词，会合后互相告知，再打开宝库。你的发现和背囊只有你自己看得见。水下的空气只够十分钟，之后大海会把你冲回船边，并留下你的财宝。潜水员的空气多一倍，脚夫背得更多，机匠会抽水，学者解封不会让潮水提前。公箱先付船钱，余下的四人平分。没交出来的，归你自己。
  player: neve
  character:
    diver: Person.neve.name
    porter: Person.bram.name
    engineer: Person.ilo.name
    scholar: Person.maud.name
    title: identity(neve, role)
    background: identity(neve, history)
  # With fewer players the rest of the crew come along, and the charter is smaller.
  players:
    "1":
      state: {charter: 125}
      entities:
        Person:
          bram: {is_player: false, present: true}
          ilo: {is_player: false, present: true}
          maud: {is_player: false, present: true}
    "2":
      state: {charter: 250}
      entities:
        Person:
          ilo: {is_player: false, present: true}
          maud: {is_player: false, present: true}
    "3":
      state: {charter: 375}
      entities:
        Person:
          maud: {is_player: false, present: true}
    "4": {}
  preferences: {pace: pace, intensity: intensity, hints: hints}

  modes:
    spring_tide:
      title: {en: Spring tide, zh: 大潮}
      summary: {en: Twenty minutes of slack water., zh: 平潮只有二十分钟。}
    neap_tide:
      title: {en: Neap tide, zh: 小潮}
      summary: {en: "Forty minutes of slack water, for a first game.", zh: 平潮有四十分钟，适合第一次玩。}
      patch: {state: {tide_turns: 280}}

  openings:
    low_water:
      text:
        en: >-
          Four in the morning, and the sea has drawn back from Saltmarket for the first time in nineteen years. You
          stand on the Tellers' Stair with the drowned Tithe House dripping below you. "{charter} crowns by high water,"
          Mother Sedge calls down, "or the boat is mine." The vault wants three verses: one from the cloister, one from
          the crypt, one from the gallery. The crypt floods first, and there is no time to walk to all three together.
        zh: >-
          凌晨四点，十九年来大海头一次从盐市退开。你们站在账房石阶上，沉没的什一税楼在脚下滴着水。“满潮之前交出 {charter} 克朗，”莎草婆婆朝下喊，“不然船就归我。”宝库要三句祷词：一句在回廊，一句在地窖，一句在灯廊。地窖最先进水，结伴走遍三处是来不及的。
      choices:
        - {en: "Split up: two for the crypt, one for the gallery, one to the pump.", zh: 分头行动：两人去地窖，一人去灯廊，一人去抽水。}
        - {en: Go down to the Weighing Hall together and decide there., zh: 一起下到称量大厅再作打算。}
        - {en: Climb back to the boat and haggle with Mother Sedge., zh: 爬回船上，跟莎草婆婆讨价还价。}
    wet_footprints:
      patch:
        entities:
          Place: {cloister: {hoard: 0}}
          Person: {corvin: {place: archive, haul: 50}}
      text:
        en: >-
          The sea has been gone from the Tithe House for a quarter of an hour, and there are already bootprints on the
          Tellers' Stair. They go down. Only the four of you were meant to have the chart. Above you Mother Sedge winds
          her watch: {charter} crowns by high water, or she takes the boat. The vault's three verses lie in the cloister,
          the crypt and the gallery, and somebody is ahead of you.
        zh: >-
          海水退出什一税楼才一刻钟，账房石阶上已经有了靴印，一路向下。地图本该只有你们四个人有。头顶上，莎草婆婆正给怀表上弦：满潮之前交出 {charter} 克朗，否则她就收船。宝库的三句祷词在回廊、地窖和灯廊，而有人走在了你们前面。
      choices:
        - {en: Split up and race for the verses., zh: 分头去抢祷词。}
        - {en: Follow the bootprints together., zh: 一起追着靴印走。}
        - {en: Ask who has been talking., zh: 先问清楚是谁走漏了风声。}

  languages:
    zh:
      entities:
        Place:
          boat: {name: 耐心玛格丽特号, description: 一条涂满焦油的打捞船，系在风向标上。}
          stair: {name: 账房石阶, description: 九十级长满海草的台阶，从屋顶盘旋而下。}
          pumps: {name: 水泵房, description: 一台横梁抽水机，只剩一根手柄还能动。}
          hall: {name: 称量大厅, description: 五道门，还有一架大得能称马的天平。}
          cloister: {name: 盐回廊, description: 每根柱子都裹着棉袄般厚的白盐。}
          crypt: {name: 钟窖, description: 宵禁大钟砸穿三层楼板，至今躺在这里。}
          archive: {name: 石板档案室, description: 账目刻在石板上，一块也没少。}
          gallery: {name: 灯廊, description: 绿玻璃围成的死胡同，有人住过的样子。}
          antechamber: {name: 宣誓厅, description: 一扇铜门，有三张嘴，没有锁孔。}
          vault: {name: 税银宝库, description: 整整十一年的海堤税。}
        Party: {crew: {name: 玛格丽特号的船员}}
        Person:
          neve: {name: 妮芙, goal: 查明父亲老塔罗是怎么死在这里的，再留下 100 克朗给他立碑。}
          bram: {name: 布拉姆, goal: 趁大家还不知道缘由，还清欠莎草婆婆的 150 克朗。}
          ilo: {name: 伊洛, goal: 查明海堤为何垮塌，并保住这条船：它是你唯一的家。}
          maud: {name: 莫德, goal: 抢在别人读到之前拿到最后一本账簿。}
          sedge: {name: 莎草婆婆, goal: 收到船钱；能把船收回来就更好。}
          corvin: {name: 科尔文, goal: 等船员打开宝库就开闸放水，再捡他们丢下的东西。}
          wick: {name: 老灯芯, goal: 守着灯，直到有资格的人来接班。}
        Purse:
          neve_purse: {name: 妮芙的钱袋}
          bram_purse: {name: 布拉姆的钱袋}
          ilo_purse: {name: 伊洛的钱袋}
          maud_purse: {name: 莫德的钱袋}
          strongbox: {name: 莎草婆婆的钱箱}
        Item:
          crowbar: {name: 撬棍}
          sluice_key: {name: 水闸钥匙}
          whistle: {name: 敲钟人的哨子}
          ledger: {name: 最后一本账簿}
        Fact:
          litany: {text: 宝库要三句祷词才开：盐之句、钟之句、灯之句。}
          salt_verse: {text: 盐之句：海借出的，海会清点。}
          bell_verse: {text: 钟之句：为生者敲一声，然后等待。}
          lamp_verse: {text: 灯之句：给最后出来的人留一盏灯。}
          fathers_knot: {text: 钟绳上打的是老塔罗的绳结。他是留下来敲警钟的。}
          hollow_wall: {text: 北墙敲起来是空的。力气够大就能凿通到宣誓厅。}
          sand_mortar: {text: 海堤是用沙子和白灰糊的。修堤的钱从来没有拨下来。}
          second_signature: {text: 停工令上有两个签名，另一个是莎草。}
          false_calm: {text: 宝库滴水不漏，多大的潮都不怕。}
        Scheduled: {sluice: {text: 科尔文动身去开水闸，除非他已被收买或丢了钥匙。}}
      state:
        identity:
          - [neve, role, 采珠人]
          - [bram, role, 码头脚夫]
          - [ilo, role, 船上的机匠]
          - [maud, role, 研读旧账的学者]
          - [sedge, role, 握着船契的放债人]
          - [corvin, role, 劫掠沉船的人]
          - [wick, role, 点灯人]
        secret:
          - [neve, motive, 她发誓要毁掉任由海堤垮塌的人。]
          - [bram, motive, 他把地图抄了一份卖给劫船贼。]
          - [ilo, motive, 自己那一份早已抵押出去换了新锅炉。]
          - [maud, motive, 她就是当年叫停修堤的书记员。]
          - [sedge, motive, 她雇了劫船贼，要让船员空手而归。]
          - [wick, true_name, 镇长奥尔德斯·文恩]

  # For play with no game master.
  menus:
    openings:
      low_water:
        - choose: go
          given: {to: hall}
          say:
            en: "You go first. Each of the others must find their own way."
            zh: "你先下去。其余的人各走各的路。"
        - choose: go
          given: {to: hall}
          say:
            en: "You lead the way down, and hold the lamp for whoever follows."
            zh: "你带头往下走，举着灯给后面的人照路。"
        - choose: go
          given: {to: boat}
          say:
            en: "She hears you out with her eye on her watch. The price is the same, and you have five minutes less."
            zh: "她盯着怀表听你说完。价钱照旧，时间少了五分钟。"
      wet_footprints:
        - choose: go
          given: {to: hall}
          say:
            en: "You take the steps three at a time."
            zh: "你三级并作一级往下冲。"
        - choose: go
          given: {to: hall}
          say:
            en: "The prints cross the hall, and turn toward the Slate Archive."
            zh: "脚印穿过大厅，拐向了存放石板账册的那一间。"
        - say:
            en: "Nobody has. One of the crew says so twice."
            zh: "谁也没说过。有一个人把这话说了两遍。"
