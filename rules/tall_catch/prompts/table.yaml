bots:
  begin: left_to_people
  boast: boast_appeal
  swear: oath_appeal
  doubt: doubt_appeal
