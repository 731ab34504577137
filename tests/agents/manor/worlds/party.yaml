entities:
  Room:
    hall: {name: Hall}
    cellar: {name: Cellar}
  Person:
    ann: {name: Ann, is_player: true, room: hall, true_name: Annika Sorrel}
    bo: {name: Bo, is_player: true, room: hall, true_name: Bohdan Quist, coins: 77}
    cook: {name: The Cook, room: hall, true_name: Orlo Venn, motive: to poison the toll collector}
    lurker: {name: Mirabel Thorne, room: cellar, met: false, true_name: 沈清荷}
  Note:
    cipher: {text: Meet me under the mill bridge.}
state:
  holds: [[bo, cipher]]

about:
  title: A House Party
  character: {name: Person.ann.name, coins: Person.ann.coins}
  openings:
    gong:
      text: A gong sounds for dinner.
      choices: [Go in., Slip away.]
