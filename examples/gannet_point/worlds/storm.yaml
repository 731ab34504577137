entities:
  Room:
    gallery: {name: Lamp gallery}
    kitchen: {name: Kitchen}
  Sleuth:
    ines: {name: Inspector Ines, room: kitchen, flasks: 2}
    tam: {name: Constable Tam, room: kitchen, flasks: 1}
  Suspect:
    cook: {name: The cook, room: kitchen, secret: She waters the lamp oil and sells the rest.}
    pilot: {name: The pilot, room: gallery, secret: He is paid by the wreck.}
  Clue:
    cask: {text: An oil cask that smells of brine., room: kitchen, against: cook}
    receipt: {text: A chandler's receipt for six gallons., room: kitchen, against: cook}
    chart: {text: A chart with the reef rubbed out., room: gallery, against: pilot}
