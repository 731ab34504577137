bots:
  begin: left_to_people
  choose_team: team_appeal
  vote: vote_appeal
  climb: deed_appeal
  search_pack: search_appeal

menus:
  replies:
    in_the_fog:
      to: climb
      say:
        - {en: "It is done, in fog so thick that nobody could see your hands.", zh: 做完了。雾这么浓，谁也看不见你的手。}
        - {en: "You see to the rope, with your back to the others.", zh: 你背对着别人，摆弄了一阵绳子。}
