words:
  withdraw: [withdraw consent, I withdraw, 撤回, 撤回同意, 我不同意]
common: []
cues:
  ask_first: [consent]
  anew: [be_intimate, end_intimacy]

menus:
  choices:
    withdraw:
      group: more
