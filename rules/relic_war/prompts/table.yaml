common: []
cues:
  offers: [accept_contract]
  one_blow_left: [call_name]
  flood_comes: [hang_relic, npc_hangs_relic, npc_stands_aside]
  relic_held: [hang_relic]
  summoners: [npc_attacks, lend_mana, command]
menus:
  choices:
    hang_relic:
      priority: 12
      name: {en: Hang the Plumb, zh: 挂上定潮锤}
      label: {en: Hang the Plumb, zh: 挂上定潮锤}
      about: {en: This ends the story., zh: 故事将就此结束。}
      ask: {relic: {en: "What do you hang?", zh: 挂上什么？}, drown: {en: "What does the sea take?", zh: 让海带走哪里？}}
      blank: {drown: {en: the sea takes nothing, zh: 什么也不给海}}
    accept_contract:
      priority: 11
      name: {en: Take a cord, zh: 接过绳子}
      label: {en: "Take the cord from {other.name}", zh: "接过{other.name}的绳子"}
      about: ""
      ask: {other: {en: "Whose?", zh: 谁的？}}
    ask_for_a_cord:
      priority: 6
      for: {who: Person}
      if: >-
        at_war() and not who.is_player and sees(actor, who.place) and not bound(actor) and not offered(who, actor)
        and ((actor.nature == mortal and who.nature == risen) or (actor.nature == risen and who.nature == mortal))
      name: {en: Offer to share a cord, zh: 提议共系一根绳}
      label: {en: "Offer to share a cord with {who.name}", zh: "提议与{who.name}共系一根绳"}
      ask: {who: {en: "With whom?", zh: 和谁？}}
    ask_to_pass:
      priority: 6
      for: {who: Person}
      if: >-
        not who.is_player and sees(actor, who.place) and bars_the_way(who, actor)
        and (not for_newcomers or some(i in Item: i.is_relic))
      name: {en: Ask a champion to stand aside, zh: 请斗士让路}
      label: {en: "Ask {who.name} to stand aside", zh: "请{who.name}让路"}
      about: {en: Otherwise they will keep you from the hook., zh: 否则对方不会让你靠近铁钩。}
      ask: {who: {en: "Whom?", zh: 请谁？}}
    send_to_fight:
      priority: 3
      for: {own: Person, foe: Person}
      if: >-
        at_war() and allowed(violence) and allowed(conflict) and contract(actor, own) and sees(actor, own.place)
        and not own.is_player and own.mana >= ATTACK_COST and not held_back(own)
        and foe != own and foe.nature == risen and sees(actor, foe.place)
      name: {en: Ask your champion to fight, zh: 请你的斗士出战}
      label: {en: "Ask {own.name} to fight {foe.name}", zh: "请{own.name}迎战{foe.name}"}
      ask: {own: {en: "Who fights?", zh: 谁出战？}, foe: {en: "Against whom?", zh: 对手是谁？}}
    attack:
      priority: 3
      if: sees(actor, foe.place)
      about: {en: It costs 1 breath., zh: 消耗 1 点气息。}
      ask:
        foe: {en: "Whom do you attack?", zh: 攻击谁？}
        trump: {en: "Do you show your trump, for 5 breath in all?", zh: 要亮出绝技吗？共需 5 点气息。}
    call_name:
      priority: 3
      if: champion != actor and sees(actor, champion.place) and knows_name(actor, champion)
      name: {en: Call someone by their true name, zh: 叫出某人的真名}
      label: {en: "Call {champion.name} by name", zh: "叫出{champion.name}的真名"}
      about: {en: "Unless a cord holds them, they go to rest.", zh: 若没有绳子牵着，对方便会安息。}
      ask: {champion: {en: "Whom?", zh: 叫谁？}}
    lend_mana:
      priority: 2
      name: {en: Lend breath, zh: 借出气息}
      label: {en: "Lend breath to {champion.name}", zh: "把气息借给{champion.name}"}
      about: ""
      ask: {champion: {en: "To whom?", zh: 借给谁？}, amount: {en: "How much?", zh: 借多少？}}
    buy_mana:
      priority: 2
      name: {en: Buy bottled breath, zh: 购买瓶装气息}
      label: {en: Buy bottled breath, zh: 购买瓶装气息}
      about: ""
      ask: {purse: {en: "Out of what?", zh: 从哪里出钱？}, amount: {en: "How many bottles?", zh: 买几瓶？}}
    mend:
      about: {en: Three breath raise your lamp by one., zh: 三点气息可恢复一点灯火。}
    command:
      group: more
      name: {en: Undo a knot, zh: 解开一个绳结}
      label: {en: Undo a knot, zh: 解开一个绳结}
      about: {en: An order that cannot be refused. The knot never comes back., zh: 一道不可违抗的命令。绳结不会复原。}
      ask: {champion: {en: "For whom?", zh: 命令谁？}, order: {en: "What is your order?", zh: 下什么命令？}}
    break_contract:
      group: more
      name: {en: Let go of the cord, zh: 松开绳子}
      label: {en: Let go of the cord, zh: 松开绳子}
      about: ""
      ask: {other: {en: "Whose?", zh: 谁的？}}
    stand_aside:
      group: more
      if: claimant != actor and sees(actor, claimant.place)
      ask: {claimant: {en: "For whom?", zh: 给谁让路？}}
    go_to_rest:
      group: more
    wait_for_slack:
      priority: -2
      if: "tide == ebb and some(i in Item: i.is_relic and i.holder == actor)"
      name: {en: Wait until the Plumb can be hung, zh: 等到能挂定潮锤的时候}
      turn: {minutes: "min(slack_at - clock, LONGEST_TURN)"}
    sleep:
      if: (hour() >= 22 or hour() < 5) and clock + 9 * HOUR < slack_at

  replies:
    the_cord_tightens:
      to: accept_contract
      say: {en: "The cord draws tight between you and {other.name}, and then you cannot feel it at all.", zh: "绳子在你和{other.name}之间绷紧，随后便再也感觉不到了。"}
    holds_out_a_cord:
      to: ask_for_a_cord
      if: trust(who, actor) >= 2
      events: [{event: offer_contract, who: who, to: actor}]
      say: {en: "{who.name} weighs you up, and nods.", zh: "{who.name}掂量了你一番，点点头。"}
    wears_another_cord:
      to: ask_for_a_cord
      if: bound(who)
      events: [{event: speak, who: who}]
      say: {en: "{who.name} lifts a wrist. There is a cord on it already.", zh: "{who.name}抬起手腕，上面已经系着一根绳子了。"}
    not_with_a_stranger:
      to: ask_for_a_cord
      events: [{event: speak, who: who}]
      say: {en: "“I hardly know you,” says {who.name}. You would have to talk first.", zh: "“我跟你还不熟。”{who.name}说。得先聊聊。"}
    stands_aside:
      to: ask_to_pass
      if: trust(who, actor) >= (if bound(who) then 4 else 3)
      events: [{event: npc_stands_aside, champion: who, claimant: actor, reason: has come to trust them}]
      say: {en: "{who.name} looks at you for a long moment. “If it must be someone, let it be you.”", zh: "{who.name}看了你很久。“总得有个人的话，那就是你吧。”"}
    stands_firm:
      to: ask_to_pass
      events: [{event: speak, who: who}]
      say:
        - {en: "“Why should I trust you with it?” says {who.name}. You have not yet given a reason.", zh: "“我凭什么信你？”{who.name}说。你还没给出理由。"}
        - {en: "{who.name} does not move. It will take more talk, or a fight.", zh: "{who.name}一动不动。要么再谈，要么动手。"}
    answers_to_it:
      to: call_name
      if: champion.vigour <= GUTTERING or not bound(champion)
      say: {en: "You say it once, clearly. {champion.name} turns, like someone called in to supper.", zh: "你清清楚楚地叫了一声。{champion.name}回过头，像听见家里喊吃饭的人。"}
    the_cord_holds:
      to: call_name
      say:
        - {en: "{champion.name} starts toward the name, and is pulled up short by the cord.", zh: "{champion.name}朝那个名字迈出一步，又被绳子拽住了。"}
        - {en: "The name rings out. {champion.name} has heard it, but the cord holds.", zh: "名字响彻四周。{champion.name}听见了，可绳子还牵着。"}
    shows_a_trump:
      to: send_to_fight
      if: own.mana >= TRUMP_COST and foe.vigour > 2
      events: [{event: npc_attacks, who: own, foe: foe, trump: true}]
      say: {en: "{own.name} draws on all the breath there is, and holds nothing back.", zh: "{own.name}吸足了气息，毫无保留。"}
    goes_in:
      to: send_to_fight
      events: [{event: npc_attacks, who: own, foe: foe}]
      say: {en: "{own.name} goes for {foe.name}, and the air tastes of salt.", zh: "{own.name}扑向{foe.name}，空气里泛起咸味。"}
    lends_an_item:
      if: item.holder == who and trust(who, actor) >= (if item.is_relic then 5 else 4)
    keeps_the_plumb:
      to: ask
      priority: -3
      if: "some(i in Item: i.is_relic and i.holder == who)"
      events: [{event: speak, who: who}]
      say:
        en: "{who.name} keeps a hand on something heavy. Talk alone will not move it. News might, or a gift."
        zh: "{who.name}的手一直按着一件沉甸甸的东西。光靠闲谈是不够的，消息或礼物也许能行。"
    who_bars_the_way:
      to: look
      for: {c: Person}
      if: "bars_the_way(c, actor) and (not for_newcomers or has_met(actor, c)) and some(i in Item: i.is_relic and i.holder == actor)"
      say: {en: "{c.name} will keep you from the hook, unless won over, beaten or laid to rest.", zh: "除非{c.name}被说服、被打散或得到安息，否则你到不了铁钩前。"}

  moves:
    blows_are_returned:
      for: {c: Person, foe: Person}
      if: quarry(c) == foe and on_a_players_side(c) and not on_a_players_side(foe)
      events: [{event: feel, who: foe, toward: actor, trust_by: -2, reason: was attacked}, {event: npc_attacks, who: foe, foe: c}]
      say: {en: "{foe.name} hits back.", zh: "{foe.name}还手了。"}
    a_summoner_lends:
      for: {s: Person}
      if: not s.is_player and contract(s, actor) and actor.mana <= 2 and s.mana >= 3
      events: [{event: npc_lends_mana, summoner: s, champion: actor, amount: 3}]
      say: {en: "{s.name} breathes out, and you breathe in.", zh: "{s.name}呼出一口气，你便吸进一口。"}
    the_hurt_mend:
      for: {c: Person}
      if: c.nature == risen and not c.is_player and c.vigour <= 2 and c.vigour == old(c.vigour) and c.mana >= MENDING_COST
      events: [{event: npc_mends, champion: c}]
    the_gone_leave_their_things:
      priority: -1
      each: true
      for: {item: Item}
      if: item.holder != none and item.holder.nature > risen and not item.holder.is_player
      events: [{event: pass_item, item: item, place: item.holder.place}]
    last_words:
      priority: -2
      each: true
      for: {c: Person}
      if: c.nature > risen and not c.retired and not c.is_player
      events: [{event: retire, who: c, reason: Their lamp is out.}]
      say: {en: "Where {c.name} stood there is a wet patch, and it is already drying.", zh: "{c.name}站过的地方只剩一摊水迹，正在慢慢变干。"}
    slack_water:
      priority: 5
      if: tide == slack and old(tide) == ebb
      say:
        en: >-
          Every puddle in the city goes still. This is slack water, the last hours before the sea. The brass weight
          that people call the Plumb can now be hung in the Tally House.
        zh: 全城的水洼都静了下来。这就是平潮，海水归来前的最后几个钟头。那只人称定潮锤的铜锤，现在可以挂进名册楼了。
    rivals_gather_at_the_hook:
      priority: -3
      each: true
      for: {who: Person, hook: Place}
      if: >-
        tide == slack and hook.has_hook and who.place != hook and not on_a_players_side(who) and not who.retired
        and (who.nature == risen or bound(who) or some(i in Item: i.is_relic and i.holder == who))
      events: [{event: move, who: who, to: hook}]
    the_way_is_barred:
      priority: -6
      each: true
      for: {c: Person}
      if: >-
        tide == slack and actor.place.has_hook and (old(tide) == ebb or actor.place != old(actor.place))
        and bars_the_way(c, actor) and some(i in Item: i.is_relic and i.holder == actor)
      say: {en: "{c.name} stands between you and the hook.", zh: "{c.name}挡在你和铁钩之间。"}
    a_rival_hangs_it:
      priority: -7
      for: {who: Person, relic: Item, ward: Place}
      if: >-
        tide == slack and clock >= flood_at - HOUR and relic.is_relic and relic.holder == who and not who.is_player
        and ward.at_stake
      events: [{event: npc_hangs_relic, who: who, relic: relic, drown: ward}]

  endings:
    nothing_is_taken:
      if: "tide == settled and no(p in Place: p.drowned)"
      say:
        en: >-
          The Plumb hangs perfectly still. The sea comes in over the mud, as far as the lowest step, and there it
          stops. It only ever wanted its dead counted. Everyone wakes up in their own bed.
        zh: 定潮锤悬着，纹丝不动。海水漫过淤泥，涨到最低的一级台阶，就停住了。它要的从来只是有人数一数它的死者。所有人都在自己的床上醒来。
    one_ward_is_taken:
      for: {ward: Place}
      if: tide == settled and ward.drowned and victor != none
      say:
        en: >-
          {victor.name} lets go of the line, and it swings toward {ward.name}. The bells give people time to run. The
          rest of the city is saved, and will not speak of it for nineteen years. Perhaps there was a way to save it all.
        zh: "{victor.name}松开手，锤线偏向了{ward.name}。钟声给人们留出了逃命的时间。城里其余的地方保住了，此后十九年无人再提。也许本来有办法全都保住。"
    all_are_taken:
      if: tide == flood
      say:
        en: The hook in the Tally House is empty when the sea comes back. Nobody has chosen, so it takes every low street.
        zh: 海水回来时，名册楼的铁钩还空着。没有人做出选择，于是低处的街道它全都带走了。
    your_lamp_is_out:
      if: actor.nature > risen
      say: {en: "On the Tally House wall a green lamp goes out. What becomes of the city is for others to settle.", zh: 名册楼的墙上，一盏绿灯灭了。这座城的命运，留给别人去定吧。}
