include: [shared/bestiary.yaml, shared/party.yaml]

entities:
  Player:
    lame_rat: {<<: &monster {scripted: true, out: true}, name: Lame Rat, stats: ash_rat, landing: 1}
    fat_rat: {<<: *monster, name: Fat Rat, stats: ash_rat, landing: 1}
    soot_moth: {<<: *monster, name: Soot Moth, stats: soot_moth, landing: 1, party_of: 3, quickness: 4}
    pup: {<<: *monster, name: Ember Pup, stats: ember_hound, landing: 1, party_of: 4, quickness: 2}
    hound: {<<: *monster, name: Ember Hound, stats: ember_hound, landing: 2, quickness: 2}
    grey_moth: {<<: *monster, name: Grey Moth, stats: soot_moth, landing: 2, quickness: 4}
    slag_man: {<<: *monster, name: Slag Man, stats: slag_man, landing: 2, party_of: 3}
    old_hound: {<<: *monster, name: Old Hound, stats: ember_hound, landing: 2, party_of: 4}
    wyrm: {<<: *monster, name: Kiln Wyrm, stats: kiln_wyrm, landing: 3, quickness: 1}
    stoker: {<<: *monster, name: Stoker, stats: slag_man, landing: 3, party_of: 3}
    raker: {<<: *monster, name: Raker, stats: slag_man, landing: 3, party_of: 4}

about:
  title: {en: The Old Kiln, zh: 老窑}
  summary: {en: "Something has relit the potters' kiln from below.", zh: 有什么东西从地底重新点燃了陶工的老窑。}
  player: sefa
  character: {name: Player.sefa.name}

  languages:
    zh:
      entities:
        Player:
          sefa: {name: 瑟法}
          brann: {name: 布兰}
          lame_rat: {name: 跛脚鼠}
          fat_rat: {name: 肥鼠}
          soot_moth: {name: 烟灰蛾}
          pup: {name: 余烬幼犬}
          hound: {name: 余烬猎犬}
          grey_moth: {name: 灰蛾}
          slag_man: {name: 炉渣人}
          old_hound: {name: 老猎犬}
          wyrm: {name: 窑龙}
          stoker: {name: 司炉}
          raker: {name: 耙灰工}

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
          The potters' kiln has been cold for forty years, and last night it began to smoke. Behind the firebox is a stair.


          Three landings lie below, with a fight on each. An attack hits if a d20 and your aim reach the enemy's armour.
          Each of you has two feats in a fight, and half your wounds heal between fights. Burning costs 1d4 a turn,
          choking spoils your aim, and attacks on the exposed roll twice.
        zh: >-
          陶工的老窑已经冷了四十年，昨夜却冒起了烟。火膛后面有一道阶梯。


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
