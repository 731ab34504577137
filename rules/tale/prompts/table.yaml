menus:
  replies:
    the_premise:
      to: look
      priority: 10
      if: "no(p in Person: stage(actor, p) != strangers)"
      say: "{premise}"
common: [schedule, add_place, move, gain, add_item, pass_item, take, afflict]
