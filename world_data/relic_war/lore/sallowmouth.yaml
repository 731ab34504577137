# What is true in every world. Entries that are not `public` are the game master's.

- id: sallowmouth
  title: {en: Sallowmouth, zh: 柳口城}
  public: true
  tags: [place]
  text:
    en: >-
      A port of trams, gas lamps and ledgers, built on land borrowed from the sea. It has been moving uphill for four
      centuries, one lost ward at a time. Rents follow the contour lines.
    zh: 一座有电车、煤气灯和账簿的港城，建在向海借来的土地上。四百年来，它每失去一个街区，就往坡上挪一点。房租的高低跟着等高线走。

- id: ebb
  title: {en: The Long Ebb, zh: 大退潮}
  aliases: [tide, slack water, flood, 平潮]
  public: true
  tags: [rules]
  text:
    en: >-
      Every nineteen years the sea withdraws past the horizon for a few days. The last hours before it returns are
      slack water, when the Plumb can be hung. If nobody hangs it, the sea takes every low ward.
    zh: 每隔十九年，海水会退到天边之外，持续数日。它归来前的最后几个小时叫作平潮，只有这时才能挂上定潮锤。若无人挂锤，海会带走所有低处的街区。

- id: plumb
  title: {en: The Plumb, zh: 定潮锤}
  aliases: [relic, brass weight, 圣物, 铜锤]
  public: true
  tags: [rules]
  text:
    en: >-
      The brass weight with which the first surveyor marked the shore. Hung on the hook in the Tally House, it swings
      toward whichever ward its bearer names, and there the sea comes in. It cannot be hung while any rival champion
      bars the way. Afterwards the flood carries it off.
    zh: 第一位测量师用来划定海岸的铜锤。挂上名册楼的铁钩后，持锤人说出哪个街区，它就摆向哪里，海水便从那里涌入。只要还有敌方斗士拦路，就挂不上去。事后，潮水会把它卷走。

- id: champions
  title: {en: Champions, zh: 斗士}
  aliases: [the drowned, risen, 溺亡者]
  public: true
  tags: [rules]
  text:
    en: >-
      At each Ebb a few of the drowned walk home. They were ordinary people, and are called by their trades. They are
      far stronger than the living, and each has left one thing undone.
    zh: 每逢退潮，总有几位溺亡者走回家来。他们生前都是普通人，如今人们以行当相称。他们远比活人强大，而且各有一桩未了的事。

- id: contracts
  title: {en: Summoners and contracts, zh: 召唤者与契约}
  aliases: [cord, summoner, 绳子]
  public: true
  tags: [rules]
  text:
    en: >-
      Anyone living can be a summoner. It takes a cord, and a champion willing to hold the other end. Each can have
      one partner. The summoner may let go at any time, and the champion only when the last knot is undone.
    zh: 任何活人都能成为召唤者，只需一根绳子，和一位愿意握住另一头的斗士。双方都只能有一个搭档。召唤者随时可以松手，斗士却要等最后一个绳结解开。

- id: breath
  title: {en: Breath, zh: 气息}
  aliases: [mana, 魔力]
  public: true
  tags: [rules]
  text:
    en: >-
      The drowned make no breath, and borrow it from a summoner. Anyone holds 10 at most. The living regain 4 at
      midnight, or buy it at 15 coins a bottle; a champion with no contract loses 3. An attack takes 1, mending a
      wound 3, and a trump 5.
    zh: 溺亡者自己没有气息，只能向召唤者借。每人最多存 10 点。活人每到午夜恢复 4 点，也可以花 15 枚钱买一瓶；没有契约的斗士则失去 3 点。攻击耗 1 点，疗伤 3 点，绝技 5 点。

- id: knots
  title: {en: The three knots, zh: 三个绳结}
  aliases: [commands, orders, 命令]
  public: true
  tags: [rules]
  text:
    en: >-
      A summoner has three knots for life, and undoing one gives a command that cannot be refused. Come brings the
      champion from anywhere. Rise heals every wound. Strike fills them with breath and adds 2 to their next attack.
      Hold forbids them to start a fight for a day. They resent the last two.
    zh: 召唤者一生只有三个绳结，每解开一个，就是一道不可违抗的命令。“来”让斗士从任何地方赶到；“起”治愈全部伤势；“击”灌满气息，并使下一次攻击加 2；“止”令其一天之内不得动手。后两种会招来怨恨。

- id: names
  title: {en: True names, zh: 真名}
  aliases: [lay to rest, 安息]
  public: true
  tags: [rules]
  text:
    en: >-
      A champion's name is all that they still own. Knowing it adds 2 against them, in attack and in defence. Called
      aloud, it lays to rest a champion who has no contract, or whose lamp is down to 1. Names are found in old
      records, and from those who mourn.
    zh: 名字是斗士仅剩的财产。知道了它，与其攻守都加 2。当众叫出真名，能让没有契约、或灯火只剩 1 点的斗士安息。真名要到旧档案里找，或向还在哀悼的人打听。

- id: fights
  title: {en: Lamps and fights, zh: 灯与战斗}
  aliases: [vigour, combat, attack, 灯火]
  public: true
  tags: [rules]
  text:
    en: >-
      Each champion has a lamp on the Tally House wall, which shows their vigour, from 4 down. An attack is two dice
      plus the difference in might. On 12 or more the foe loses 2, on 9 to 11 the foe loses 1, on 7 or 8 both lose 1,
      on 4 to 6 the attacker loses 1, and below that 2. At 0 a champion falls, and nothing brings them back.
    zh: 每位斗士在名册楼外墙上都有一盏灯，显示其灯火，最高为 4。攻击时掷两枚骰子，加上双方力量之差：12 以上对手减 2，9 至 11 对手减 1，7 或 8 双方各减 1，4 至 6 攻方减 1，再低则攻方减 2。灯火归零，斗士便被打散，再也回不来。

- id: trumps
  title: {en: Trumps, zh: 绝技}
  aliases: [hidden power]
  public: true
  tags: [rules]
  text:
    en: >-
      Each champion has one power, made of how they lived or died. It makes an attack much likelier to land, and adds
      1 to the harm. The whole city sees it, and someone old enough may recognise whose it is.
    zh: 每位斗士都有一项绝技，源自其生平或死因。它让攻击更易命中，并多造成 1 点伤害。全城都会看见，而上了年纪的人也许认得出那是谁。

- id: tally_house
  title: {en: The Tally House, zh: 名册楼}
  public: true
  tags: [place]
  text:
    en: >-
      Every birth, death and debt in the city is entered here. In law, whoever is not on its rolls has never lived,
      and so can be owed nothing.
    zh: 全城的生死与债务都登记在此。按照法律，不在名册上的人就从未活过，因此谁也不欠他们什么。

- id: skipping_rhyme
  title: {en: A skipping rhyme, zh: 跳绳歌}
  public: true
  tags: [clue]
  text:
    en: >-
      Out goes the water and in come the dead; one street to pay, or the roll to be read. Call them all kindly and put
      out no light, and all of the houses stay dry for the night.
    zh: 潮水出门死人归，赔条街，或把名册对。个个叫到灯不灭，家家户户干着睡。

- id: the_debt
  title: {en: What the sea is owed, zh: 欠海的账}
  tags: [secret]
  text:
    en: >-
      The first surveyor's bargain was for a true count of the drowned, not for land. Each time the city hides its
      dead, the sea sends a few back to be counted, and takes a ward when they are not. If every champion's name is
      made public and none has fallen, the Plumb hangs straight. Let players find this through the rhyme, a guilty
      witness, or the first champion whom they lay to rest.
    zh: 第一位测量师与海约定的，是如实清点溺亡者，而不是割地。每当城市隐瞒死者，海就送回几位让人清点；点不清，才带走一个街区。只要每位斗士的真名都公之于众，且无一被打散，定潮锤就会笔直垂下。让玩家通过童谣、心怀愧疚的证人，或第一位安息的斗士发现这一点。
