# Where play starts. Whatever is left out takes its default.
entities:
  Traveller:
    wren: {name: Wren, is_player: true, coins: 5}
    tinker: {name: The tinker, coins: 1}
