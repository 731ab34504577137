- id: the_tern
  worlds: [winter_light]
  public: true
  title: {en: The loss of the Tern, zh: “燕鸥号”海难}
  aliases: [wreck, brother, 哥哥, 沉船]
  text:
    en: >-
      Last November the pilot cutter went out in a gale to meet a timber ship, and struck the Anvil, a reef that every
      islander can draw from memory. Three men drowned. The inquiry sat for one afternoon and heard one witness.
    zh: 去年十一月，领航艇顶着大风出海去接一条运木船，撞上了铁砧礁——岛上人人闭着眼都画得出的那块礁石。三人遇难。调查只开了一个下午，只传了一个证人。
- id: the_mugs
  worlds: [winter_light]
  public: true
  title: {en: The mugs, zh: 墙上的杯子}
  aliases: [guild, 公会]
  text:
    en: >-
      A drowned pilot's mug is turned to the wall until the family is satisfied as to how it happened. The seat in the
      guild passes to the next of kin for one winter. Until now, nobody has come to sit in one.
    zh: 领航员死在海上，杯子就转过去朝着墙，直到家属对死因再无疑问。公会的席位由至亲继承一个冬天。在你之前，从没有人真的来坐过。
- id: the_pensions
  worlds: [winter_light]
  visible_with: Fact.clause
  title: {en: Clause nineteen, zh: 第十九条}
  text:
    en: >-
      The policy does not pay if the guild knowingly sent out an unfit boat. It does pay if the wreck had any other cause
      as well, such as a failure of the light, which belongs to the state. Ilves has read it very often.
    zh: 保单写明：公会明知船不适航仍派出海的，不赔。但只要事故另有原因，比如归国家管的灯塔出了故障，就照赔。这一条，伊尔维斯读过很多遍。
- id: what_turns_the_guild
  worlds: [winter_light]
  title: {en: What would turn each vote, zh: 每一票的关节}
  aliases: [voters, secrets]
  text:
    en: >-
      Aune (dark_lamp), Brekke (the_helm) and Strand (rudder) each believe that they alone sank the Tern, and any of them
      might face an inquiry on learning otherwise. Strand also fears for the pensions (clause), which only Aune's
      confession can save. The wireless operator filed the warning and needs a future that does not depend on Strand.
    zh: >-
      奥讷（dark_lamp）、布雷克（the_helm）和斯特兰（rudder）都以为“燕鸥号”是自己一个人害沉的；谁要是得知并非如此，也许就敢面对重查。斯特兰还担心抚恤金（clause），而只有奥讷的坦白保得住它。那份警告是报务员归的档，此人需要一条不靠斯特兰的出路。
