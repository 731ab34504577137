bots:
  begin: left_to_people
  press_on: left_to_people
  strike: strike_appeal
  shield_bash: feat_appeal
  marking_shot: feat_appeal
  fan_of_flame: flame_appeal
  mend: mend_appeal
