director:
  events: [offscreen]
  turn: {minutes: 1}
  started: worker_started
  read: worker_read
  failed: worker_failed
  due: move_now
  unread: unread
common: []
cues:
  active_hooks: [pay_off_hook]
  twists: [accept_twist]
skip:
  events: [{event: offscreen, who: null}]
twists:
  - {about: waiting_hooks, text: "{hook} comes to light in an awkward way."}
  - {about: factions, text: "{faction} makes an offer, or a threat, in person."}

menus:
  choices:
    accept_twist:
      ask: {twist: {en: "Which twist?", zh: 接受哪个转折？}}

  replies:
    a_hook_surfaces:
      packs: [std.agency]
      to: wait
      priority: -1
      odds: 70
      for: {hook: Hook}
      if: hook.state == open
      events:
        - {event: surface_hook, hook: hook}
        - {event: happen, what: "{hook.text}", place: actor.place}
        - {event: pay_off_hook, hook: hook}
      say:
        - {en: "With time on your hands, you notice what you had been walking past.", zh: 闲下来，你才留意到先前忽略的事。}
        - {en: "While you wait, something comes to your notice.", zh: 等着等着，有件事引起了你的注意。}

  # The duty to move the world is met by a faction, or else by someone off stage, or else by a faction made for it.
  moves:
    an_unread_result_is_put_away:
      priority: -10
      each: true
      for: {run: WorkerRun}
      if: run.unread and duty_open()
      events: [{event: worker_read, run: run}]
    a_faction_moves:
      priority: -11
      for: {faction: Faction, place: Place}
      if: duty_open()
      order: if has_a_player(place) then 1 else 0
      events:
        - event: offscreen
          faction: faction
          place: place
          cause: {en: "They worked toward their aim, unwatched.", zh: 他们趁无人留意，朝自己的目标又进了一步。}
          consequence: {en: They are a step nearer to it., zh: 离目标更近了。}
          sign:
            - {en: "{place.name} has seen comings and goings, and one name keeps coming up: {faction.name}.", zh: "听说{place.name}一带有人进进出出，大家都提到{faction.name}。"}
            - {en: "{place.name} has had a visitor with many questions. People think that they know who sent them: {faction.name}.", zh: "有人在{place.name}四处打听。人们都说是{faction.name}干的。"}
    someone_moves:
      priority: -12
      for: {who: Person}
      if: duty_open() and not on_stage(who) and not who.retired
      events:
        - event: offscreen
          who: who
          place: who.place
          cause: {en: "They saw to their own affairs, unwatched.", zh: 此人趁无人留意，办了自己的事。}
          consequence: {en: They are a step nearer to what they want., zh: 离自己想要的更近了。}
          sign:
            - {en: "{who.place.name} is not quite as it was left. Somebody has been busy there.", zh: "有人在{who.place.name}忙活过，事后还收拾干净了。"}
            - {en: "{who.place.name} had footsteps in it, at an hour when there should be none.", zh: "{who.place.name}在不该有人的时候响起过脚步声。"}
    the_wider_world_moves:
      priority: -13
      if: duty_open()
      events:
        - {event: found_faction, faction: others, name: {en: the world outside, zh: 外面的世界}, goal: {en: To go on., zh: 照常运转。}}
        - event: offscreen
          faction: others
          place: actor.place
          cause: {en: Other lives went on meanwhile., zh: 与此同时，别人的日子照样在过。}
          consequence: {en: Little is different yet., zh: 眼下还没有多大变化。}
          sign: {en: "Sounds carry from far off, and stop.", zh: 远处传来一阵响动，又停了。}
