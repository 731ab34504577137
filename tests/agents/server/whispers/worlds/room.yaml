entities:
  Person:
    ann: {name: Ann, motive: find the silver astrolabe}
    bob: {name: Bob}
    cy: {name: Cy}
