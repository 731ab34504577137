entities:
  Place:
    square: {name: The square}
    mill: {name: The mill}
  Party:
    crew: {name: The crew}
  Person:
    ann: {name: Ann, age: 30, gender: female, place: square, is_player: true, party: crew}
    bo: {name: Bo, age: 41, gender: male, place: square, is_player: true, party: crew}
    mira_ash: {name: Mira, age: 34, gender: female, place: square, present: true, tier: major, goal: Keep the stall.}
    oda: {name: Oda, age: 58, gender: male, place: square}
    pell: {name: Pell, age: 27, gender: nonbinary, place: mill}
  Purse:
    wallet: {name: Wallet, owner: ann, coins: 20}
    till: {name: Till, owner: mira_ash, coins: 50}
  Item:
    lamp: {name: Lamp, holder: ann}
  Fact:
    short_weight: {text: The miller gives short weight., spreads: true}
    doubt: {text: I should never have come back here., privacy: inner}
  Trait:
    proud: {who: mira_ash, text: Too proud to ask for help.}
  Beat:
    arrival: {title: Market day}
  Objective:
    buy_flour: {text: Buy flour., beat: arrival}
  Faction:
    guild: {name: The guild, goal: Own the mill., segments: 2}
  Hook:
    letter: {text: An unopened letter.}
state:
  journey: [[square, mill, 20]]
  routine: [[pell, evening, square]]
  knows: [[mira_ash, short_weight], [mira_ash, doubt]]
  secret: [[mira_ash, motive, to ruin the miller]]

about:
  player: ann
  tags: [market]
  character: {name: Person.ann.name, age: Person.ann.age}
  names:
    townsfolk:
      female: [Isolde Brack]
