entities:
  Place:
    taproom: {name: Taproom}
    cellar: {name: Cellar}
  Person:
    ann: {name: Ann, is_player: true, place: taproom, true_name: Annika Sorrel}
    cook: {name: The Cook, place: taproom, true_name: Orlo Venn, motive: to poison the toll collector}
    spy: {name: The Lodger, place: cellar, known: false, true_name: 沈清荷}
  Note:
    cipher: {text: Meet me under the mill bridge.}
state:
  holds: [[spy, cipher]]

about:
  title: {en: A Quiet Night, zh: 静夜}
  summary: {en: Rain on the shutters., zh: 雨打窗棂。}
  tags: [quiet, rain]
  guide: {en: Order something and listen., zh: 点些吃的，听听动静。}
  character: {name: Person.ann.name, age: Person.ann.age}
  preferences: {mood: mood}
  languages:
    zh:
      entities:
        Place: {taproom: {name: 大堂}, cellar: {name: 地窖}}
        Person: {cook: {name: 厨子}}
  names:
    locals:
      female: [{en: Petra Lark, zh: 陆云雀}, {en: Wilma Stroud, zh: 苏晚晴}]
      male: [{en: Corin Vale, zh: 顾远山}, {en: Tobias Wren, zh: 温子安}]
  cast:
    lodger:
      - gender: female
        patch: {entities: {Person: {spy: {name: {name_from: locals, gender: female}}}}}
      - gender: male
        tags: [violence]
        patch: {entities: {Person: {spy: {name: {name_from: locals, gender: male}}}}}
  modes:
    guest: {title: A guest}
    stowaway:
      title: A stowaway
      patch: {entities: {Person: {ann: {place: cellar}}}}
  openings:
    soup:
      text:
        en: "{Person.cook.name} sets a bowl before {Person.ann.name} in the {Person.ann.place}."
        zh: "{Person.cook.name}在{Person.ann.place}给{Person.ann.name}端来一碗汤。"
      choices: [{en: Eat., zh: 喝汤。}, {en: Ask what is in it., zh: 问问汤里有什么。}]
    letter:
      modes: [guest]
      tags: [theft]
      patch:
        entities:
          Note: {warning: {text: {one_of: ["Do not trust {Person.cook.name}.", "Run, {Person.ann.name}."]}}}
        state: {holds: [[ann, warning]]}
      text: "A note falls from your sleeve: {Note.warning.text}"
      choices: [Burn it., Keep it.]
  exclusions:
    poison: {entities: {Person: {cook: {motive: to retire}}}}
