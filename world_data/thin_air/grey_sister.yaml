entities:
  Player:
    ida: {name: Ida}
    osk: {name: Osk}
    pell: {name: Pell}
    runa: {name: Runa}
    tam: {name: Tam}

about:
  title: {en: Thin Air, zh: 稀薄的空气}
  summary: {en: "The first ascent of the Grey Sister, if nobody cuts the ropes.", zh: 首登灰姊峰，只要没有人割断绳索。}
  player: ida
  character: {name: Player.ida.name}

  languages:
    zh:
      entities:
        Player: {ida: {name: 依达}, osk: {name: 奥斯}, pell: {name: 佩尔}, runa: {name: 露娜}, tam: {name: 塔姆}}

  modes:
    "5":
      players: 5
      title: {en: Five climbers, zh: 五名队员}
      summary: {en: Two are saboteurs., zh: 其中两人是内鬼。}
    "6":
      players: 6
      title: {en: Six climbers, zh: 六名队员}
      summary: {en: Two are saboteurs., zh: 其中两人是内鬼。}
      patch: {entities: {Player: &six {ulla: {name: {en: Ulla, zh: 乌拉}}}}}
    "7":
      players: 7
      title: {en: Seven climbers, zh: 七名队员}
      summary: {en: Three are saboteurs., zh: 其中三人是内鬼。}
      patch: {entities: {Player: &seven {<<: *six, vik: {name: {en: Vik, zh: 维克}}}}}
    "8":
      players: 8
      title: {en: Eight climbers, zh: 八名队员}
      summary: {en: Three are saboteurs., zh: 其中三人是内鬼。}
      patch: {entities: {Player: &eight {<<: *seven, wen: {name: {en: Wen, zh: 阿雯}}}}}
    "9":
      players: 9
      title: {en: Nine climbers, zh: 九名队员}
      summary: {en: Three are saboteurs., zh: 其中三人是内鬼。}
      patch: {entities: {Player: &nine {<<: *eight, yara: {name: {en: Yara, zh: 雅拉}}}}}
    "10":
      players: 10
      title: {en: Ten climbers, zh: 十名队员}
      summary: {en: Four are saboteurs., zh: 其中四人是内鬼。}
      patch: {entities: {Player: {<<: *nine, zeno: {name: {en: Zeno, zh: 泽诺}}}}}

  openings:
    base_camp:
      text:
        en: >-
          Nobody has stood on the Grey Sister, and a rival club has paid some of your party to keep it so. The saboteurs
          know each other. The rest of you know nothing.


          You take turns to name a team, and everyone votes on it. A team that sets out pitches a camp, unless one of
          them secretly cuts a rope. After a lost camp, the next leader searches one pack. Three camps pitched reach the
          summit. Three lost, or five teams refused in a row, and the saboteurs win.
        zh: >-
          还没有人登上过灰姊峰，而一家对头俱乐部买通了你们中的几个人，要让它继续如此。内鬼彼此认识，其余的人一无所知。


          大家轮流提名一支小队，再由全员表决。出发的小队会建起一座营地，除非其中有人暗中割断绳索。每失去一座营地，下一位领队可以搜查一个人的背包。建成三座营地即可登顶；失去三座，或连续否决五支小队，则内鬼获胜。
      choices:
        - {en: Begin., zh: 开始。}
        - {en: Look the others over., zh: 打量一下其他人。}

  menus:
    openings:
      base_camp:
        - choose: begin
        - choose: begin
          say:
            en: Every face is cold and tired, and not one of them looks like a saboteur.
            zh: 每张脸都又冷又乏，没有一张像是内鬼。
