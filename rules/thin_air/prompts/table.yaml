bots:
  begin: left_to_people
  choose_team: team_appeal
  vote: vote_appeal
  climb: deed_appeal
  search_pack: search_appeal

menus:
  choices:
    choose_team:
      ask: {team: {en: "Who climbs?", zh: 派谁上去？}}
    climb:
      ask: {deed: {en: "What do you do with the load?", zh: 这批物资你怎么处置？}}
    search_pack:
      ask: {whose: {en: "Whose pack?", zh: 翻谁的背包？}}
