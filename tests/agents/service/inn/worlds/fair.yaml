entities:
  Place:
    taproom: {name: Taproom}
    cellar: {name: Cellar}
  Person:
    ann: {name: Ann, is_player: true, place: taproom, true_name: Annika Sorrel}
    bo: {name: Bo, is_player: true, place: taproom, true_name: Al, friend: spy}
    cook: {name: The Cook, place: taproom, true_name: Orlo Venn, motive: to poison the toll collector}
    spy: {name: The Lodger, place: cellar, known: false, true_name: 沈清荷}
  Note:
    cipher: {text: Meet me under the mill bridge.}
state:
  holds: [[spy, cipher]]

about:
  title: {en: Market Day, zh: 赶集日}
  summary: Two travellers and a crowded house.
  tags: [crowd, violence]
