bots:
  begin: left_to_people
  boast: boast_appeal
  swear: oath_appeal
  doubt: doubt_appeal

menus:
  choices:
    boast: &a_boast
      ask:
        card: {en: "Which card do you lay down?", zh: 扣下哪张牌？}
        claim: {en: "What do you say that it is?", zh: 你说它是什么？}
    swear: *a_boast
