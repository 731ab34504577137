common: []
cues:
  kept: [expose]
twists:
  - {about: kept, text: "A clue to the {slot} of {who} turns up."}

menus:
  choices:
    disclose:
      group: more
      if: to == none or (to != actor and sees(actor, to.place))
      name: {en: Reveal a secret of your own, zh: 说出自己的秘密}
      about: ""
      ask: {slot: {en: "Which secret?", zh: 哪个秘密？}, to: {en: "To whom?", zh: 告诉谁？}}
      blank: {to: {en: to everyone, zh: 告诉所有人}}

  replies:
    own_secret:
      packs: [std.knowledge, std.social]
      to: ask
      priority: -1
      for: {slot: Slot}
      if: trust(who, actor) >= 4 and secret(who, slot) != "" and not sees(actor, secret(who, slot))
      events: [{event: expose, who: who, slot: slot, to: actor, how: told in trust}]
      say: {en: "{who.name} is silent for a long time, and then trusts you with it.", zh: "{who.name}沉默了很久，终于把这件事托付给你。"}
    anothers_secret:
      packs: [std.knowledge, std.social]
      to: ask
      priority: -1
      for: {other: Person, slot: Slot}
      if: >-
        trust(who, actor) >= 2 and privy(who, other, slot) and secret(other, slot) != ""
        and not sees(actor, secret(other, slot))
      events: [{event: expose, who: other, slot: slot, to: actor, how: passed on}]
      say: {en: "{who.name} knows something about {other.name}, and whispers it.", zh: "{who.name}知道{other.name}的底细，压低声音告诉了你。"}
    keeps_a_secret:
      packs: [std.knowledge, std.social]
      to: ask
      priority: -2
      if: >-
        some(s in Slot: secret(who, s) != "" and not sees(actor, secret(who, s)))
        or some(p in Person, s in Slot: privy(who, p, s) and secret(p, s) != "" and not sees(actor, secret(p, s)))
      events: [{event: speak, who: who}]
      say:
        - {en: "{who.name} is keeping something back. It would take more trust.", zh: "{who.name}还有话没说。得再多些信任才行。"}
        - {en: "{who.name} changes the subject. You are not close enough for that yet.", zh: "{who.name}岔开了话题。你们还没熟到那个份上。"}
    moved_by_a_secret:
      packs: [std.social]
      to: disclose
      priority: -8
      if: to != none and not to.is_player and not sees(to, secret(actor, slot))
      events: [{event: feel, who: to, toward: actor, trust_by: 2, reason: was trusted with a secret}]
      say: {en: "{to.name} knows what it cost you to say that.", zh: "{to.name}明白，你说出这话不容易。"}
    it_is_said:
      to: disclose
      priority: -9
      say: {en: "It is said, and cannot be unsaid.", zh: 话已出口，收不回来了。}
