common: [establish, tell, confide, discover]
twists:
  - {about: known, text: "{fact} reaches the one person who should not hear it."}

menus:
  choices:
    ask:
      priority: 7
      for: {who: Person}
      if: not who.is_player and sees(actor, who.place)
      name: {en: Ask someone, zh: 找人打听}
      label: {en: "Ask {who.name}", zh: "向{who.name}打听"}
      about: {en: Find out what someone knows., zh: 问问对方知道些什么。}
      ask: {who: {en: "Whom do you ask?", zh: 问谁？}}
    confide:
      priority: 3
      if: listener != actor and sees(actor, listener.place) and fact.privacy == private
      name: {en: Tell someone something, zh: 把一件事告诉别人}
      label: {en: "Tell {listener.name} something", zh: "告诉{listener.name}一件事"}
      about: {en: Pass on something that you know., zh: 把你知道的事说给对方。}
      ask:
        listener: {en: "Whom do you tell?", zh: 告诉谁？}
        fact: {en: "What do you tell them?", zh: 说哪件事？}

  replies:
    not_to_a_stranger:
      packs: [std.social]
      to: ask
      priority: 2
      if: >-
        trust(who, actor) < 1 and some(f in Fact: knows(who, f) and f.privacy == private and not aware(actor, f))
        and no(f in Fact: f.spreads and knows(who, f) and not aware(actor, f))
      events: [{event: speak, who: who}]
      say:
        - {en: "{who.name} knows something, but does not know you well enough to say it. Talk first.", zh: "{who.name}知道些什么，可跟你还不够熟。先聊聊吧。"}
        - {en: "{who.name} starts to answer, and thinks better of it. Some talk might help.", zh: "{who.name}刚要开口，又咽了回去。也许该先聊聊。"}
    tells_a_fact:
      to: ask
      for: {fact: Fact}
      if: knows(who, fact) and fact.privacy == private and not aware(actor, fact)
      order: if fact.spreads then 0 else 1
      events: [{event: tell, teller: who, listener: actor, fact: fact}]
      say:
        - {en: "{who.name} looks round before answering.", zh: "{who.name}四下看了看，才开口。"}
        - {en: "{who.name} thinks it over, and decides to tell you.", zh: "{who.name}想了想，决定告诉你。"}
        - {en: "“You did not hear this from me,” says {who.name}.", zh: "“别说是我讲的。”{who.name}说。"}
    holds_something_back:
      to: ask
      priority: -4
      if: "some(f in Fact: knows(who, f) and f.privacy == private and not aware(actor, f))"
      events: [{event: speak, who: who}]
      say:
        - {en: "{who.name} knows more than that. It will take more trust, or some proof.", zh: "{who.name}知道的不止这些。得有更多的信任，或是拿出凭据。"}
        - {en: "{who.name} says that there is nothing else, a little too quickly.", zh: "{who.name}说没别的了，只是说得太快了些。"}
    knows_no_more:
      to: ask
      priority: -9
      events: [{event: speak, who: who}]
      say:
        - {en: "{who.name} has nothing more to tell you. Someone else may.", zh: "{who.name}没有别的可说了。也许别人知道。"}
        - {en: "“You know as much as I do,” says {who.name}.", zh: "“我知道的，你都知道了。”{who.name}说。"}
    knew_already:
      to: confide
      priority: -8
      if: aware(listener, fact) and not listener.is_player
      say:
        - {en: "{listener.name} knew that already.", zh: "这件事{listener.name}早就知道了。"}
        - {en: "“I had heard,” says {listener.name}.", zh: "“我听说了。”{listener.name}说。"}
    glad_to_be_told:
      packs: [std.social]
      to: confide
      priority: -9
      if: not listener.is_player
      events: [{event: feel, who: listener, toward: actor, trust_by: 1, reason: was confided in}]
      say: {en: "That is news to {listener.name}, who will remember who brought it.", zh: "{listener.name}头一回听说，也记住了是谁带来的消息。"}
    hears_you_out:
      to: confide
      priority: -10
      say: {en: "{listener.name} hears you out.", zh: "{listener.name}听你说完了。"}
