- id: saltmarket
  title: {en: The drowning of Saltmarket, zh: 盐市沉没}
  aliases: [sea wall, flood]
  worlds: [tithe_house]
  public: true
  text:
    en: >-
      For eleven years Saltmarket paid a tax to mend its sea wall. Nineteen years ago the wall fell in an ordinary gale.
      Most of the town got out, because someone kept ringing the curfew bell. The provost was never found.
    zh: 盐市交了十一年的修堤税。十九年前，一场寻常的大风就把海堤吹垮了。多亏有人一直敲着宵禁钟，镇上大多数人逃了出来。镇长下落不明。
- id: last_ledger
  title: {en: What the last ledger says, zh: 最后一本账簿写了什么}
  worlds: [tithe_house]
  visible_with: Item.ledger
  text:
    en: >-
      The repairs were stopped so that the tax could be lent out at interest, to E. Sedge. A junior clerk, M. F., wrote
      the order. In the margin the same hand objects three times, and is overruled by the provost three times.
    zh: 修堤停工，是为了把税银拿去放贷，借款人是莎草。停工令出自一名小书记员之手。页边上，同一笔迹三次提出反对，三次被镇长驳回。
- id: hook_wick
  title: "Hook: the lamplighter"
  worlds: [tithe_house]
  tags: [hook]
  text: >-
    Old Wick is the lost provost. He rows out at every low tide to light the gallery, as a penance. He gives the lamp
    verse to anyone who asks kindly, which saves a search. He knows Maud at once. He leaves only if she tells him to.
- id: hook_corvin
  title: "Hook: the wrecker"
  worlds: [tithe_house]
  tags: [hook]
  text: >-
    Corvin shadows the smallest branch, plunders what they leave, and tells them that the vault is watertight, which he
    believes. He greets Bram as a friend. Fifty crowns or a lost contest gets his key. If he still has it when `sluice`
    falls due, send a `surge` of ten minutes.
- id: hook_sedge
  title: "Hook: the moneylender"
  worlds: [tithe_house]
  tags: [hook]
  text: >-
    Mother Sedge has a quiet word with whoever comes back first: the others are surely keeping something back, so why
    not they? Faced with the ledger, she writes off any debt to keep it quiet. The charter stands whatever happens.
