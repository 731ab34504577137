- id: the_dowager
  title: {en: The loss of the Dowager, zh: 太后号失事}
  aliases: [wedding, inquiry]
  worlds: [wreck_of_the_dowager]
  public: true
  text:
    en: >-
      She sailed last winter with a wedding party above and sixty emigrants below, and settled on the reef in a flat
      calm. The inquiry blamed her boilers. The bride was declared dead within the week. Nobody counted steerage.
    zh: 去年冬天她启航时，上层是婚礼宾客，下层是六十名移民，却在风平浪静中沉到了礁上。调查把责任归给锅炉。不到一周，新娘就被宣告死亡。统舱的人，没有谁去数过。
- id: unsent_letter
  title: {en: What the unsent letter says, zh: 没寄出的信写了什么}
  worlds: [wreck_of_the_dowager]
  visible_with: Item.letter
  text:
    en: >-
      "Dear tutor, I go over the side at the first landfall, as we planned. One thing troubles me: I saw the purser go
      below with a wrench. If I speak of it, I must be alive to be asked."
    zh: “亲爱的老师：照我们的计划，一见陆地我就下船。只有一件事让我不安：我看见事务长提着扳手下了底舱。可我若要说出来，就得活着让人来问。”
- id: hook_widow
  title: "Hook: the woman in oilskins"
  worlds: [wreck_of_the_dowager]
  tags: [hook]
  text: >-
    She is the bride. She trades both of her verses for a promise that she goes into the suite first. Her letter would
    clear Kestrel, and would also prove her alive. She hides her face from Ansel.
- id: hook_gannet
  title: "Hook: the purser"
  worlds: [wreck_of_the_dowager]
  tags: [hook]
  text: >-
    Gannet says that he has come for the ship's papers. He offers his money belt to whoever keeps Kestrel out of the
    boiler room, and reminds Tobit who gave the order about the gate. If he still has his wrench when `scuttling` falls
    due, send a `surge` of ten minutes.
