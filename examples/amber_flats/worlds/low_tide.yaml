entities:
  Player:
    ama: {name: Ama, seat: 1}
    ben: {name: Ben, seat: 2}
state:
  tide: 8
