idle:
  - {event: plunder}
  - {event: tell}
common: [search, loot, pump, unseal, stow]
cues:
  hoards: [set_down, plunder]
  the_reckoning: [draw_share]
skip: {minutes: 10}

menus:
  choices:
    go:
      if: leads(actor.place, to)
    search:
      priority: 6
      about: {en: What you find is yours alone until you share it., zh: 找到的东西在分享之前只有你知道。}
    loot: {priority: 6}
    unseal:
      priority: 10
      label: {en: "Recite the verses at {chamber.name}", zh: "在{chamber.name}门前念祷词"}
      about: {en: "Unless you are the scholar, the flood comes sooner.", zh: 若你不是学者，潮水会提前到来。}
      ask: {chamber: {en: "At which door?", zh: 在哪扇门前？}}
    set_down:
      group: more
      ask: {amount: {en: "How many crowns?", zh: 放下多少？}}
    stow:
      priority: 10
      ask: {amount: {en: "How many crowns go into the chest?", zh: 往公箱里放多少？}}
    draw_share:
      priority: 10
      label: {en: Take your share, zh: 领取你的那一份}
      ask: {purse: {en: "Into which purse?", zh: 放进哪个钱袋？}}
    wait:
      turn: {minutes: DEED}
    wait_for: null

  replies:
    the_water_rises:
      to: wait
      priority: -8
      say:
        - {en: "You listen to the water. It stands at mark {water}.", zh: "你听着水声。水位在第 {water} 格。"}
        - {en: "Somewhere below, a door gives way. Five minutes have gone.", zh: 下面某处，一扇门被冲开了。五分钟过去了。}
        - {en: "Drips count off five minutes that you will want later.", zh: 滴水声数完了五分钟。往后你会想念这五分钟的。}
    tells_a_fact:
      say: {en: "{who.name} sees no harm in telling you.", zh: "{who.name}觉得告诉你也无妨。"}

  moves:
    the_sea_gives_warning:
      if: actor.air_until != none and old(actor.air_until) == none
      say: {en: The water closes over your head. Get to higher ground., zh: 水没过了你的头顶。快往高处去。}
    the_sea_throws_you_back:
      priority: 10
      if: actor.standing == swept and old(actor.standing) != swept
      say: {en: "Your air runs out. The sea empties your satchel, and throws you up beside the boat.", zh: 空气耗尽了。大海掏空你的背囊，把你抛回船边。}

  endings:
    the_boat_is_yours:
      if: "venture == won and no(p in Person: p.is_player and p.standing != paid)"
      say:
        en: "The charter is paid, and the boat is still yours. Each share came to {quarter} crowns. Nobody asks what anyone kept back."
        zh: "船钱付清了，船还是你们的。每人分得 {quarter} 枚。至于各人私下留了多少，谁也不问。"
    the_boat_is_lost:
      if: "venture == lost and no(p in Person: p.is_player and p.standing != paid)"
      say:
        en: "The chest holds {chest} crowns, and the charter was {charter}. You are rowed ashore in a boat that is no longer yours."
        zh: "公箱里只有 {chest} 枚，船钱却要 {charter} 枚。送你们上岸的这条船，已经不是你们的了。"
