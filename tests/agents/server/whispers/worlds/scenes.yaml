entities:
  Person:
    ann: {name: Ann, heard: a bell, motive: find the silver astrolabe}
    bob: {name: Bob}
    cy: {name: Cy}
about:
  openings:
    shared: {text: "{Person.ann.name} lights the lamp.", choices: [Stay, Leave]}
    quoted: {text: "You have heard {Person.ann.heard}.", choices: [Stay, Leave]}
    written_out: {text: You are here to find the silver astrolabe., choices: [Stay, Leave]}
