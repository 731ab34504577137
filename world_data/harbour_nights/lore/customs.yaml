- id: the_ballot
  public: true
  title: {en: The ballot, zh: 投票}
  aliases: [vote, 选票, 表决]
  text:
    en: >-
      The ballot is secret and is held on the hour, whoever has turned up. Only the totals are read out, and a tie is a
      defeat. People are free to say beforehand how they will vote, and just as free to do otherwise.
    zh: 投票不记名，到点就投，不等人。只宣布总票数，平票算不通过。事先尽可以表态，到时候也尽可以反悔。
- id: a_good_name
  public: true
  title: {en: A good name, zh: 口碑}
  aliases: [reputation, promise, 名声, 诺言]
  text:
    en: >-
      In a harbour everything runs on credit. Keep a promise and it is known by morning; let one lapse and it is known
      sooner. Repeating what you were told in confidence counts double, unless you go and own up first.
    zh: 港口上事事靠信用。说到做到，天亮前人人都知道；说了不算，传得更快。把别人的心里话捅出去，要加倍记账——除非你抢先上门认错。
