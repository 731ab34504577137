# What each world's people could tell you, true or not.

- id: night_ferry
  title: {en: The night ferry, zh: 夜渡船}
  worlds: [first_night]
  public: true
  tags: [history]
  text:
    en: >-
      The company says that she broke her moorings empty, on the night the sea last came back. Every year somebody
      leaves forty paper boats at the tram stop.
    zh: 船公司说，上回海水归来的那一夜，她是空船脱缆漂走的。可每年都有人在电车站放下四十只纸船。

- id: candlewick
  title: {en: Candlewick, zh: 烛芯坊}
  worlds: [long_ebb]
  public: true
  tags: [history]
  text:
    en: >-
      The chandlers' ward, given to the sea nineteen years ago. The official report praises an orderly evacuation.
      Nobody has ever met anyone who was evacuated.
    zh: 蜡烛匠聚居的街区，十九年前交给了海。官方报告盛赞撤离井然有序，可谁也没见过一个撤出来的人。

- id: provident
  title: {en: The Provident Assurance, zh: 远虑保险行}
  worlds: [long_ebb]
  public: true
  tags: [faction]
  text:
    en: It insures Orangery Row and holds the mortgages on the Ropewalk. It has never had to pay for an Ebb.
    zh: 橘园道由它承保，绳厂街的房契押在它手里。历次退潮，它从没赔过钱。

- id: dredgers
  title: {en: The Dredgers' Union, zh: 疏浚工会}
  worlds: [long_ebb]
  public: true
  tags: [faction]
  text:
    en: Eight hundred people who keep the channels open, and know what the buckets bring up off Candlewick.
    zh: 八百名疏通航道的工人。挖斗在烛芯坊一带捞上来过什么，他们最清楚。

- id: cut_pages
  title: {en: What the cut pages say, zh: 割下的书页}
  worlds: [long_ebb]
  visible_with: Item.pages
  tags: [clue]
  text:
    en: >-
      Six hundred and four names, each with a trade and an address. Among them are one diver, one bailiff, one midwife
      and three musicians. Matching a line to a face takes an evening and some wit.
    zh: 六百零四个名字，各有行当和住址。其中有一名潜水员、一名执达吏、一名接生婆和三名乐手。要把名字和人对上，得花一个晚上，还得动点脑筋。

- id: clemency
  title: {en: The hulk Clemency, zh: 囚船“宽仁号”}
  worlds: [salt_winter]
  public: true
  tags: [history]
  text:
    en: >-
      A prison ship, said to have foundered on a calm night nineteen years ago. Now that the water is gone, anyone can
      see that the hole is on the side facing the fort.
    zh: 一艘囚船，据说十九年前在一个风平浪静的夜里自行沉没。如今水退了，谁都看得见破洞开在朝向堡垒的那一侧。

- id: quarantine
  title: {en: The quarantine, zh: 封锁}
  worlds: [salt_winter]
  public: true
  tags: [history]
  text:
    en: >-
      The roads have been shut for eleven weeks against the grey fever. New cases keep coming, mostly from the streets
      below the fort.
    zh: 为了防灰热病，道路已经封了十一个星期。新病例仍不断出现，多半来自堡垒下方的几条街。
