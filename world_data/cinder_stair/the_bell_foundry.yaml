include: [shared/bestiary.yaml, shared/party.yaml]

entities:
  Player:
    hook_bat: {<<: &monster {scripted: true, out: true}, name: Hook Bat, stats: hook_bat, landing: 1, quickness: 4}
    ash_rat: {<<: *monster, name: Ash Rat, stats: ash_rat, landing: 1}
    torn_bat: {<<: *monster, name: Torn Bat, stats: hook_bat, landing: 1, party_of: 3, quickness: 2}
    soot_moth: {<<: *monster, name: Soot Moth, stats: soot_moth, landing: 1, party_of: 4, quickness: 4}
    cracked_man: {<<: *monster, name: Cracked Man, stats: slag_man, landing: 2}
    pale_bat: {<<: *monster, name: Pale Bat, stats: hook_bat, landing: 2, quickness: 4}
    hound: {<<: *monster, name: Ember Hound, stats: ember_hound, landing: 2, party_of: 3, quickness: 2}
    green_man: {<<: *monster, name: Verdigris Man, stats: slag_man, landing: 2, party_of: 4}
    toad: {<<: *monster, name: Bellows Toad, stats: bellows_toad, landing: 3}
    ringer: {<<: *monster, name: Ringer, stats: slag_man, landing: 3, party_of: 3}
    pit_hound: {<<: *monster, name: Pit Hound, stats: ember_hound, landing: 3, party_of: 4, quickness: 2}

about:
  title: {en: The Bell Foundry, zh: 铸钟坊}
  summary: {en: "The casting pit breathes, and the bells hum by themselves.", zh: 铸坑在呼吸，钟无人敲也嗡嗡作响。}
  player: sefa
  character: {name: Player.sefa.name}

  languages:
    zh:
      entities:
        Player:
          sefa: {name: 瑟法}
          brann: {name: 布兰}
          hook_bat: {name: 钩爪蝠}
          ash_rat: {name: 灰烬鼠}
          torn_bat: {name: 破翼蝠}
          soot_moth: {name: 烟灰蛾}
          cracked_man: {name: 裂纹人}
          pale_bat: {name: 白蝠}
          hound: {name: 余烬猎犬}
          green_man: {name: 铜绿人}
          toad: {name: 风箱蟾}
          ringer: {name: 敲钟人}
          pit_hound: {name: 铸坑猎犬}

  modes:
    "4":
      players: 4
      title: {en: Four companions, zh: 四名同伴}
      summary: {en: "A kindler, a warden, a mender and an archer.", zh: 引火者、守卫、医者和弓手。}
      patch:
        entities:
          Player:
            odo: &mender {name: {en: Odo, zh: 奥多}, calling: mender, stats: mender, quickness: 1}
            lark: {name: {en: Lark, zh: 云雀}, calling: archer, stats: archer, quickness: 4}
    "3":
      players: 3
      title: {en: Three companions, zh: 三名同伴}
      summary: {en: "No archer, and fewer monsters.", zh: 没有弓手，怪物也少一些。}
      patch: {entities: {Player: {odo: *mender}}}
    "2":
      players: 2
      title: {en: Two companions, zh: 两名同伴}
      summary: {en: A kindler and a warden., zh: 引火者和守卫。}

  openings:
    the_top_step:
      text:
        en: >-
          The founders fled when the casting pit began to breathe. They left a purse on the top step for whoever would go down.


          Three landings lie below, with a fight on each. An attack hits if a d20 and your aim reach the enemy's armour.
          Each of you has two feats in a fight, and half your wounds heal between fights. Burning costs 1d4 a turn,
          choking spoils your aim, and attacks on the exposed roll twice.
        zh: >-
          铸坑开始呼吸的那天，铸钟匠们全逃了。他们在最上一级台阶留了一袋钱，给肯下去的人。


          下面有三层平台，每层都有一场战斗。二十面骰加上你的准头，达到敌人的护甲即为命中。每场战斗每人可用两次绝技，战斗之间伤势会恢复一半。燃烧每回合造成 1d4 伤害，呛咳会降低准头，攻击露出破绽的目标可以掷两次骰。
      choices:
        - {en: Go down., zh: 走下去。}
        - {en: Listen first., zh: 先听听动静。}

  menus:
    openings:
      the_top_step:
        - choose: begin
        - choose: begin
          say:
            en: Something below has stopped moving, to listen to you. You go down.
            zh: 下面有什么东西停住不动，也在听你们。你们往下走去。
