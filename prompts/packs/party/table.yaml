common: [notice, share]

menus:
  choices:
    share:
      priority: 6
      if: "fact.privacy == private and some(p in Person: p != actor and same_party(actor, p) and sees(actor, p.place))"
      name: {en: Tell your companions, zh: 告诉同伴}
      ask: {fact: {en: "What do you tell them?", zh: 说哪件事？}}

  replies:
    they_listen:
      to: share
      priority: -9
      say: {en: Those of your party who are here know it now., zh: 身边的同伴现在都知道了。}

  moves:
    the_party_follows:
      priority: 8
      each: true
      for: {who: Person}
      if: not who.is_player and actor.place != old(actor.place) and old(same_branch(actor, who)) and not together(actor, who)
      events: [{event: enter, who: who, place: actor.place}]
      say: {en: "{who.name} comes with you.", zh: "{who.name}与你同行。"}
