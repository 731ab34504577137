entities:
  Place:
    square: {name: The square}
    wharf: {name: The wharf}
  Person:
    ann: {name: Ann, is_player: true, place: square}
    bo: {name: Bo, is_player: true, place: square}
    vic: {name: Vic, place: square}
about:
  names:
    town:
      female: [Dora, Edith, {en: Fay, zh: 菲}]
      male: [Vic, Gus]
  lore:
    - {title: The crane, text: It has stood idle for a year., keys: [crane], public: true}
    - {title: The tunnel, text: Smugglers dug it., keys: [tunnel]}
