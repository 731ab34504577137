bots:
  begin: left_to_people
  choose_team: team_appeal
  vote: vote_appeal
  climb: deed_appeal
  search_pack: search_appeal
