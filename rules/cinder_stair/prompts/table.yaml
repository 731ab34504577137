bots:
  begin: left_to_people
  press_on: left_to_people
  strike: strike_appeal
  shield_bash: feat_appeal
  marking_shot: feat_appeal
  fan_of_flame: flame_appeal
  mend: mend_appeal

menus:
  choices:
    strike: &at_a_foe
      ask: {foe: {en: "At which enemy?", zh: 对哪个敌人？}}
    shield_bash: *at_a_foe
    marking_shot: *at_a_foe
    mend:
      ask: {friend: {en: "Whom do you heal?", zh: 治疗谁？}}
