entities:
  Player:
    mags: {name: Mags}
    dunn: {name: Dunn}
  Card:
    boot_1: {fish: boot}
    boot_2: {fish: boot}
    boot_3: {fish: boot}
    boot_4: {fish: boot}
    minnow_1: {fish: minnow}
    minnow_2: {fish: minnow}
    minnow_3: {fish: minnow}
    minnow_4: {fish: minnow}
    minnow_5: {fish: minnow}
    roach_1: {fish: roach}
    roach_2: {fish: roach}
    roach_3: {fish: roach}
    roach_4: {fish: roach}
    roach_5: {fish: roach}
    perch_1: {fish: perch}
    perch_2: {fish: perch}
    perch_3: {fish: perch}
    perch_4: {fish: perch}
    eel_1: {fish: eel}
    eel_2: {fish: eel}
    eel_3: {fish: eel}
    pike_1: {fish: pike}
    pike_2: {fish: pike}
    sturgeon_1: {fish: sturgeon}

about:
  title: {en: Tall Catch, zh: 渔夫的大话}
  summary: {en: "A wet night at the Wet Otter, and every fish grows in the telling.", zh: 雨夜的湿水獭酒馆里，每条鱼都越讲越大。}
  player: mags
  character: {name: Player.mags.name}

  languages:
    zh:
      entities:
        Player: {mags: {name: 玛格}, dunn: {name: 老邓}}

  modes:
    "3":
      players: 3
      title: {en: Three anglers, zh: 三名钓客}
      patch: {entities: {Player: &three {effie: {name: {en: Effie, zh: 艾菲}}}}}
    "2":
      players: 2
      title: {en: Two anglers, zh: 两名钓客}
    "4":
      players: 4
      title: {en: Four anglers, zh: 四名钓客}
      patch: {entities: {Player: {<<: *three, col: {name: {en: Col, zh: 阿柯}}}}}

  openings:
    a_wet_night:
      text:
        en: >-
          It is too wet to fish, so the anglers of the Wet Otter talk. Each has four coins and three cards.


          On your turn, lay a card face down and name a bigger fish than the last, truly or not. Or doubt the last
          boast: the card is turned up, whoever was wrong pays a coin and starts again, and play turns round. Once a game
          you may swear to a boast, which doubles the stake. The last angler with a coin wins.
        zh: >-
          雨太大，钓不成鱼，湿水獭酒馆的钓客们只好闲聊。每人有四枚硬币、三张牌。


          轮到你时，扣下一张牌，报出一条比上一条更大的鱼，真假随你。你也可以质疑上一个人：翻开那张牌，错的一方付一枚硬币并重新开头，出牌方向随之反转。每局你可以发一次誓，让赌注翻倍。最后还有硬币的人获胜。
      choices:
        - {en: Deal the cards., zh: 发牌。}
        - {en: Order a drink first., zh: 先要一杯酒。}

  menus:
    openings:
      a_wet_night:
        - choose: begin
        - choose: begin
          say:
            en: The drink is warm, and the others have dealt without waiting for you.
            zh: 酒是温的。别人没等你，已经发了牌。
