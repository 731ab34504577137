common: [pay, give]
cues:
  lying: [take]
  unfound: [pass_item]
twists:
  - {about: held, text: "Someone else lays claim to {item}."}
  - {about: debts, text: "{creditor} calls in what {debtor} owes."}

menus:
  choices:
    take:
      priority: 5
      name: {en: Pick something up, zh: 拾起东西}
      label: {en: "Pick up: {item.name}", zh: "拾起{item.name}"}
      about: ""
      ask: {item: {en: "What do you pick up?", zh: 拾起什么？}}
    search:
      priority: 6
      name: {en: Search this place, zh: 搜寻此处}
    give:
      group: more
      if: to == none or (to != actor and sees(actor, to.place))
      name: {en: Give something or put it down, zh: 交出或放下东西}
      about: ""
      ask: {item: {en: "What?", zh: 哪一件？}, to: {en: "To whom?", zh: 给谁？}}
      blank: {to: {en: put it down, zh: 放在地上}}
    pay:
      group: more
      if: to == none or (to != purse and (to.owner == none or sees(actor, to.owner.place)))
      name: {en: Pay, zh: 付钱}
      about: ""
      ask:
        purse: {en: "Out of what?", zh: 从哪里出钱？}
        amount: {en: "How much?", zh: 多少？}
        to: {en: "Into whose purse?", zh: 付到哪里？}
        repays: {en: "Does it go toward a debt?", zh: 是用来还债吗？}
      blank: {to: {en: just spend it, zh: 直接花掉}}
    owe:
      group: hosted
      ask: {creditor: {en: "Whom do you owe?", zh: 欠谁？}, amount: {en: "How much?", zh: 多少？}}
    waive_repayment:
      group: more
      ask: {debtor: {en: "Whose debt do you forgive?", zh: 免除谁的债？}}

  replies:
    what_lies_here:
      to: look
      for: {item: Item}
      if: item.place == actor.place
      say: {en: "Lying here: {item.name}", zh: "这里放着：{item.name}"}
    finds_an_item:
      to: search
      for: {item: Item}
      if: item.hidden and item.place == actor.place
      events: [{event: pass_item, item: item, holder: actor}]
      say: {en: "You are about to give up when your hand meets something. {item.name}.", zh: "正要作罢，你的手碰到了一样东西：{item.name}。"}
    finds_nothing:
      to: search
      priority: -9
      say:
        - {en: "You go over the place with care. Nothing is hidden here.", zh: 你仔细找了一遍。这里没藏着什么。}
        - {en: "You look under, behind and inside things, and come away with dirty hands.", zh: 里里外外都翻过了，只落得两手灰。}
    thanks_for_a_gift:
      packs: [std.social]
      to: give
      priority: -8
      if: to != none and not to.is_player
      events: [{event: feel, who: to, toward: actor, trust_by: 1, reason: was given something}]
      say: {en: "{to.name} turns it over, puts it away, and thinks the better of you.", zh: "{to.name}翻看了一下，收了起来，对你多了几分好感。"}
    hands_it_over:
      to: give
      priority: -9
      if: to != none
      say: {en: "{to.name} takes it.", zh: "{to.name}收下了。"}
    lends_an_item:
      packs: [std.knowledge, std.social]
      to: ask
      priority: -1
      for: {item: Item}
      if: item.holder == who and trust(who, actor) >= 4
      events: [{event: speak, who: who}, {event: pass_item, item: item, holder: actor}]
      say: {en: "“You had better have this,” says {who.name}.", zh: "“这个还是你拿着吧。”{who.name}说。"}

  moves:
    debts_are_written_off:
      each: true
      for: {debtor: Person}
      if: repayment_waived(debtor, actor)
      events: [{event: write_off, debtor: debtor, creditor: actor, reason: forgiven}]
