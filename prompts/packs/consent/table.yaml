words:
  withdraw: [withdraw consent, I withdraw, 撤回, 撤回同意, 我不同意]
