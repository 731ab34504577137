common: [take_side, win_over, promise, schedule]
cues:
  betrayals: [confess]

menus:
  choices:
    talk:
      turn: {minutes: 45}
    take_side:
      priority: 7
      if: pledge(actor) != side
      name: {en: Say where you stand, zh: 表明立场}
      about: {en: That is your vote. You may change it until the ballot., zh: 这就是你的一票，投票前都可以改。}
      ask: {side: {en: "Aye or nay?", zh: 赞成还是反对？}}
    canvass:
      priority: 7
      for: {who: Person}
      if: >-
        verdict == undecided and pledge(actor) != none and who.has_vote and not who.is_player and sees(actor, who.place)
        and (pledge(who) != pledge(actor) or some(f in Fact: f.secret_of == who and bound_to_keep(actor, f)))
      name: {en: Ask for a vote, zh: 拉票}
      label: {en: "Ask for the vote of {who.name}", zh: "向{who.name}拉票"}
      ask: {who: {en: "Whose?", zh: 拉谁的票？}}
    speak_out:
      group: more
      name: {en: Tell the whole harbour something, zh: 当众说出一件事}
      ask: {fact: {en: "What do you tell them?", zh: 说哪件事？}}
    confess:
      if: to != actor and sees(actor, to.place)
      name: {en: Own up, zh: 坦白}
      label: {en: "Own up to {to.name}", zh: "向{to.name}坦白"}
      about: {en: You repeated their secret., zh: 你说出了对方的秘密。}
      ask: {to: {en: "To whom?", zh: 向谁？}, fact: {en: "To what?", zh: 坦白哪件事？}}
    wait_for_the_ballot:
      priority: -3
      group: more
      if: verdict == undecided
      name: {en: Wait for the ballot, zh: 等到投票}
      turn: {minutes: "min(minutes_to_ballot(), LONGEST_TURN)"}
    sleep:
      if: (hour() >= 22 or hour() < 5) and minutes_to_ballot() > 9 * HOUR

  # A voter's secret is the real reason for their vote, so only someone who has been trusted with it can change it.
  replies:
    word_goes_round:
      to: take_side
      say: {en: "You say it where people can hear. Within the hour they all have.", zh: 你当着人把话说了。不出一个钟头，人人都知道了。}
    opens_up:
      to: ask
      priority: 3
      for: {fact: Fact}
      if: keeps_secret(who, fact) and not aware(actor, fact)
      events: [{event: open_up, who: who, to: actor, fact: fact}]
      say: {en: "{who.name} makes sure that nobody else can hear.", zh: "{who.name}先确认了四下无人。"}
    not_ready:
      to: ask
      priority: -1
      if: "some(f in Fact: keeps_secret(who, f) and not aware(actor, f))"
      events: [{event: speak, who: who}]
      say:
        - {en: "Something is weighing on {who.name}, who is not ready to say what.", zh: "{who.name}有心事，可还不想说。"}
        - {en: "{who.name} nearly tells you. Another long talk might do it.", zh: "{who.name}差一点就说了。再好好聊一次，也许就行。"}
    with_you_already:
      to: canvass
      if: pledge(who) == pledge(actor) and leaning(who) == pledge(actor)
      events: [{event: speak, who: who}]
      say: &promised
        - {en: "“I have said so, haven't I?” says {who.name}.", zh: "“我不是已经说过了吗？”{who.name}说。"}
        - {en: "“Ask me once more and I shall think again,” says {who.name}.", zh: "“再问一遍，我可要重新考虑了。”{who.name}说。"}
    won_over:
      to: canvass
      if: >-
        leaning(who) == none or leaning(who) == pledge(actor)
        or no(f in Fact: keeps_secret(who, f) and confidence(actor, f) not in {Confidence.kept, Confidence.released})
      events: [{event: respond, who: who, answer: genuine}, {event: win_over, who: who, asker: actor}]
      say: &agreed {en: "{who.name} sighs. “All right. For you.”", zh: "{who.name}叹了口气。“好吧，看在你的面上。”"}
    says_so_again:
      to: canvass
      if: pledge(who) == pledge(actor)
      events: [{event: speak, who: who}]
      say: *promised
    only_says_so:
      to: canvass
      if: trust(who, actor) >= 2 and leaning(who) != none and leaning(who) != pledge(actor)
      events:
        - {event: respond, who: who, answer: surface, intent: {en: To vote as before., zh: 照原来的打算投票。}}
        - {event: win_over, who: who, asker: actor}
      say: *agreed
    not_convinced:
      to: canvass
      events: [{event: respond, who: who, answer: refuse}]
      say:
        - {en: "“You want my vote, and you have not asked how I am,” says {who.name}.", zh: "“你来要我的票，却连一句我过得怎样都没问。”{who.name}说。"}
        - {en: "{who.name} has reasons, and you do not know them yet.", zh: "{who.name}自有缘故，只是你还不知道。"}
    news_turns_a_vote:
      to: confide
      if: >-
        pledge(actor) != none and listener.has_vote and not aware(listener, fact) and trust(listener, actor) >= 1
        and fact.secret_of != none and fact.secret_of != actor and leaning(fact.secret_of) != pledge(actor)
        and leaning(listener) != pledge(actor)
      events: [{event: change_mind, who: listener, side: pledge(actor), because: fact, aloud: true}]
      say: {en: "{listener.name} sits down slowly. “That changes things.”", zh: "{listener.name}慢慢坐了下来。“那就是另一回事了。”"}
    heads_turn:
      to: speak_out
      say: {en: "You raise your voice, and the harbour stops to listen.", zh: 你提高了嗓门，整个港口都停下来听。}
    takes_it_hard:
      to: confess
      say: {en: "{to.name} says nothing for a while. “At least it was you who told me.”", zh: "{to.name}半晌没说话。“至少是你亲口告诉我的。”"}
    the_hall_fills:
      to: wait_for_the_ballot
      say: {en: You have done what you could. The box goes round., zh: 能做的你都做了。票箱传了一圈。}

  moves:
    a_scandal_turns_a_vote:
      for: {fact: Fact, who: Person}
      if: >-
        fact.privacy == public and old(fact.privacy) != public and pledge(actor) != none
        and fact.secret_of != none and fact.secret_of != actor and fact.secret_of != who
        and leaning(fact.secret_of) != pledge(actor) and who.has_vote and leaning(who) != pledge(actor)
      events: [{event: change_mind, who: who, side: pledge(actor), because: fact, aloud: true}]
    luck_at_dusk:
      if: daypart() == evening and old(daypart()) != evening
      events:
        - event: chance
          odds: 60
          success: {en: "The evening comes in clear, and everyone is out of doors.", zh: 傍晚天色晴好，人人都出了门。}
          failure: {en: "The weather turns at dusk, and tempers with it.", zh: 黄昏时变了天，人的脾气也跟着变了。}
    a_day_is_a_chapter:
      if: day() > old(day()) and verdict == undecided
      events:
        - event: close_chapter
          title: {en: "Day {old(day())}", zh: "第 {old(day())} 天"}
          summary:
            en: "By midnight {count(p in Person where pledge(p) == aye)} had said aye, and {count(p in Person where pledge(p) == nay)} nay."
            zh: "到午夜为止，{count(p in Person where pledge(p) == aye)} 人说了赞成，{count(p in Person where pledge(p) == nay)} 人说了反对。"

  endings:
    your_side_wins:
      if: (verdict == carried and pledge(actor) == aye) or (verdict == defeated and pledge(actor) == nay)
      say:
        en: "{ayes} ayes and {nays} nays: it has gone your way. Nobody cheers, since they must all meet again tomorrow. But someone has saved you a seat."
        zh: "{ayes} 票赞成，{nays} 票反对，如你所愿。没有人欢呼，明天大家还得见面。不过，有人给你留了座位。"
    your_side_loses:
      if: verdict != undecided and pledge(actor) != none
      say:
        en: "{ayes} ayes and {nays} nays: it has gone against you. You count the promises again on the way home. People had reasons that they never told you."
        zh: "{ayes} 票赞成，{nays} 票反对，你输了。回去的路上，你把那些承诺又数了一遍。各人都有没告诉你的缘故。"
    you_took_no_side:
      if: verdict != undecided
      say:
        en: "{ayes} ayes and {nays} nays. You never said where you stood, and the harbour has decided without you."
        zh: "{ayes} 票赞成，{nays} 票反对。你始终没有表态，港口便撇下你做了决定。"
