- id: the_lease
  worlds: [lantern_quay]
  public: true
  title: {en: The quay's lease, zh: 埠头的租约}
  aliases: [co-operative, 合作社]
  text:
    en: >-
      Forty stalls once shared the lease, and six voting shares are left. It runs for as long as the co-operative keeps
      the sea wall in repair and a lantern burning at the steps. Any member may ask to see the accounts. Nobody ever has.
    zh: 当年四十个摊位合签的租约，如今有表决权的只剩六股。只要合作社修好海堤、埠头上的灯不灭，租约就一直有效。社员都有权查账，只是从来没人查过。
- id: your_aunt
  worlds: [lantern_quay]
  public: true
  title: {en: Your aunt, zh: 姑妈}
  aliases: [congee, 粥]
  text:
    en: >-
      She brought you up behind the stall and sold congee there for thirty-four years. She fed anyone who came off a boat,
      wrote what they owed on a slip, and never read the slips. She died in her chair in June, with the pot on.
    zh: 她在摊子后头把你拉扯大，在那里卖了三十四年粥。下了船的人她都管饭，欠多少记张条子，记完从来不看。六月里，她坐在椅子上走了，锅还在火上。
- id: the_doctors_bowl
  worlds: [lantern_quay]
  visible_with: Fact.diagnosis
  title: {en: Your aunt's last year, zh: 姑妈的最后一年}
  text:
    en: >-
      She paid for her treatment in congee, one thermos a night. Wen blames the damp for how fast it went, and still
      leaves a bowl and the price of a supper at the stall each dawn.
    zh: 她拿粥抵诊金，每晚一壶。闻医生总觉得是埠头的湿气催了她的命，至今每天天亮，还往摊上放一只碗和一顿夜宵的钱。
- id: what_turns_the_quay
  worlds: [lantern_quay]
  title: {en: What would turn each vote, zh: 每一票的关节}
  aliases: [voters, secrets]
  text:
    en: >-
      Cen (deposit) needs a way to pay Clearwater back that is not charity. Wen (diagnosis) believes in the dry new
      market, which Luo knows to be a car park (car_park). Ge (repair_fund) would rather repay than be exposed, and owes
      the aunt's tin as well. Tang (failing_eyes) stays firm if there is an apprentice. The tea seller follows the crowd.
    zh: >-
      阿岑（deposit）需要一个还清定金、又不算受人施舍的办法。闻医生（diagnosis）相信会有一座干爽的新市场，而小骆知道那是停车场（car_park）。老葛（repair_fund）宁可还钱也不愿被揭穿，铁盒里那张欠条也是老葛的。只要有人肯学手艺，唐师傅（failing_eyes）就不会动摇。卖凉茶的随大流。
