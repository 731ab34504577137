- id: escorts_code
  worlds: [snow_pass_inn]
  public: true
  title: {en: The escort's code, zh: 镖行的规矩}
  keys: [escort, seal, 镖, 封条]
  text:
    en: An escort never opens a consignment and never draws first. One who loses a load pays for it or leaves the trade.
    zh: 镖师不开镖，也不先拔刀。失了镖，要么照价赔，要么从此不吃这碗饭。
- id: the_famine
  worlds: [snow_pass_inn]
  public: true
  title: {en: The famine year, zh: 荒年}
  keys: [famine, granary, governor, 荒年, 官仓, 巡抚]
  text:
    en: Last winter the valley starved beside a full granary. One night its doors were found open. The governor wants heads.
    zh: 去年冬天，山下守着满满的官仓饿死了人。一夜之间，仓门开了。巡抚要人头交差。
- id: the_patience
  worlds: [relay_nine]
  public: true
  title: {en: The Patience, zh: 耐心号}
  keys: [Patience, supply ship, 耐心号, 补给船]
  case_sensitive: true
  text:
    en: The company's supply ship calls once a year. It cannot dock unless the signal officer turns the key.
    zh: 公司的补给船一年来一趟。通讯官不转动密钥，它就靠不了港。
- id: the_other_lifeboat
  worlds: [relay_nine]
  title: {en: The other lifeboat, zh: 另一艘救生艇}
  keys: [lifeboat, cradle, 救生艇, 托架]
  text:
    en: The books say that it was lost in a drill. Its clamps were released from the signal room, on the night of the last supply run.
    zh: 记录上说是演习时弄丢的。其实锁扣是从通讯室打开的，就在上一趟补给船来的那一夜。
- id: rule_nine
  worlds: [the_marrow_show]
  public: true
  title: {en: The rules of the show, zh: 比赛章程}
  keys: [rules, committee, scales, 章程, 委员会, 秤]
  text:
    en: An exhibit must be on its table at four, "whole or in substance". Until this year it was judged by being lifted.
    zh: 参赛作品须在四点整摆上展台，“完整或大体完整”均可。往年评比，全凭评委上手掂一掂。
