- id: the_regatta_ball
  worlds: [the_halcyon]
  public: true
  title: {en: The regatta ball, zh: 赛船舞会}
  text:
    en: >-
      On one night a year the consuls, the shipowners and their creditors all dance at the Halcyon, and the hall takes
      more than in the rest of the winter. It is the only night on which the band cannot be replaced.
    zh: 一年就这一夜，领事、船东和他们的债主全到翠鸟来跳舞，一晚的进账抵得过整个冬天。也只有这一夜，乐队是换不掉的。
- id: the_last_strike
  worlds: [the_halcyon]
  public: true
  title: {en: The strike of 1928, zh: 一九二八年的罢工}
  aliases: [union, 工会]
  text:
    en: >-
      For nine days there was no music in the port. On the tenth the police called at seven addresses, and seven
      musicians were put on the next ship out. Nobody has ever learned who gave the list. Ballots have been secret since.
    zh: 整整九天，全港听不到一声乐器响。第十天，巡捕敲开了七扇门，七个乐师被押上了下一班船。名单是谁给的，至今没人知道。从那以后，投票一律不记名。
- id: the_trunk
  worlds: [the_halcyon]
  visible_with: Fact.second_ledger
  title: {en: The steamer trunk, zh: 大衣箱}
  text:
    en: >-
      It has a false floor and two keys. Qiao has kept a true set of accounts, disguised as the bass line of a waltz.
      Read out to a magistrate, it would convict them both.
    zh: 箱子有夹层，钥匙有两把。小乔另记了一本真账，藏在一支圆舞曲的低音声部里。这本账要是念给法官听，两个人都跑不掉。
- id: what_turns_the_company
  worlds: [the_halcyon]
  title: {en: What would turn each vote, zh: 每一票的关节}
  aliases: [voters, secrets]
  text:
    en: >-
      Bai (throat) needs some other way to be recorded. Qiao (second_ledger) needs to be a witness and not the accused.
      Rao (costume_store) believes in Pell, and would stop on learning of the ticket (passage).
      Duarte is firm, but Pell knows of old_strike and will use it. The bartender tells Pell everything, for the brandy.
    zh: >-
      白老板（throat）需要另一个灌唱片的机会。小乔（second_ledger）要当证人，不能当被告。饶师傅（costume_store）信得过佩尔，可一旦得知船票的事（passage）就会死心。杜阿特很坚定，但佩尔知道 old_strike，而且一定会用。酒保为了白兰地的生意，什么都告诉佩尔。
