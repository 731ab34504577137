common: [take_side, win_over]
cues:
  betrayals: [confess]
