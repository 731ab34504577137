common: [pay]
cues:
  lying: [take]
  unfound: [pass_item]
twists:
  - {about: held, text: "Someone else lays claim to {item}."}
  - {about: debts, text: "{creditor} calls in what {debtor} owes."}
