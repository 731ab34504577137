"""Whole games of relic_war. Each seed is one whose dice suit the story that is told."""

from tests.games.support import Playthrough, event


def travel(to, *company):
    return [event("go", by="pilot", to=to), *(event("enter", who=who, place=to) for who in company)]


def answer(who, how):
    return event("respond", who=who, answer=how)


def learn_name(champion, how, to="pilot"):
    return event("expose", who=champion, slot="true_name", how=how, **({"to": to} if to else {}))


def the_long_ebb(seed=1):
    """The pilot saves every ward, with a fight at each end of the war and three days of asking questions between."""
    story = Playthrough("relic_war", seed=seed, world="long_ebb", mode="summoner", opening="three_knots")
    for chapter in (the_first_night, the_cut_pages, the_pump, slack_water):
        chapter(story)
    return story


def the_first_night(story):
    turn, refused = story.turn, story.refused
    story.note("The first night")
    turn("Asked how she died, the Diver says only that the pump stopped.", answer("diver", "partial"), target="diver")
    turn("Ines lends her breath.", event("lend_mana", champion="diver", amount=6), role="player:pilot")
    turn("Light-headed, she leads the way to Bottle Lane.", *travel("bottle_lane", "diver", "bottler"))
    turn(
        "Mother Sill wants the old debt first.",
        event("pay", by="pilot", purse="pilot_purse", amount=30, to="till", repays=True),
    )
    refused("TOO_POOR", "Ines asks for five bottles.", event("buy_mana", by="pilot", purse="pilot_purse", amount=5))
    turn("She settles for one.", event("buy_mana", by="pilot", purse="pilot_purse", amount=1))
    gossip = event("tell", teller="bottler", listener="pilot", fact="gates_locked")
    turn("A paying customer gets the gossip free.", answer("bottler", "genuine"), gossip, target="bottler")
    music = event("happen", what="Out on the mud, the fiddle breaks off at the same bar.")
    turn("They listen.", event("surface_hook", hook="music"), music, mode="continue")
    turn("They follow the tune to a wedding hall.", *travel("candlewick", "diver", "fiddler"))
    turn("The Fiddler will talk once somebody finishes the dance.", answer("fiddler", "negotiate"), target="fiddler")
    dance = event("contest", who="pilot", skill="finesse", cost="A turned ankle", wounds=True)
    turn("Ines dances on the weedy floor, and gets to the end.", dance, minutes=20)
    card = event("pass_item", item="dance_card", holder="pilot")
    turn("The Fiddler hands her the dance card.", card, learn_name("fiddler", "The band signed the card."))
    plumb = event("pass_item", item="plumb", holder="pilot")
    turn("Under the bandstand lies the Plumb.", plumb, event("settle_objective", objective="find_plumb"), minutes=60)
    offer = event("act", who="bailiff", what="The Bailiff offers 500 coins for the Plumb.", significant=True)
    turn("The Bailiff has followed them.", event("enter", who="bailiff", place="candlewick"), offer, mode="continue")
    turn("Ines says no, and he proceeds to enforcement.", event("npc_attacks", who="bailiff", foe="diver"))
    turn("The player needs a moment.", event("pause", by="pilot"))
    forty_fathoms = event("npc_attacks", who="diver", foe="bailiff", trump=True)
    refused("PAUSED", "The Diver would strike back.", forty_fathoms)
    turn("The player is ready.", event("resume", by="pilot"))
    turn(
        "Ines asks for all she has, and the Diver gives it.", answer("diver", "genuine"), forty_fathoms, target="diver"
    )
    clue = event("suspect", who="diver", slot="true_name", clue="Only a union diver ever went that deep.")
    turn("The Bailiff withdraws, taking notes.", event("move", who="bailiff", to="orangery"), clue)
    refused("NAME_UNKNOWN", "Ines tries a guess on the Diver.", event("call_name", by="pilot", champion="diver"))
    leak = event("recap", text="The Diver, Tamsin Orrel, drove the Bailiff off.")
    refused("SECRET_IN_TEXT", "The game master's recap says too much.", leak)
    turn("The Fiddler asks to be called home, and Ines does it.", event("call_name", by="pilot", champion="fiddler"))
    gone = event("retire", who="fiddler", reason="The tune is finished.")
    turn(
        "The last bar.",
        gone,
        event("pay_off_hook", hook="music"),
        event("cancel", what="hunt"),
        event("cancel", what="found"),
    )
    story.show_status("pilot")


def the_cut_pages(story):
    turn, refused = story.turn, story.refused
    story.note("The cut pages")
    turn("They go home and sleep.", *travel("eel_market", "diver"), minutes=660)
    refused("DUTY_OPEN", "Morning would come with nothing changed.", event("speak", who="diver"))
    bribe = {"cause": "Bought the watch.", "consequence": "Gates unguarded.", "sign": "The watch has new boots."}
    turn("The city has been busy.", event("offscreen", faction="provident", place="eel_market", **bribe))
    turn("The ankle has mended overnight.", event("recover", condition=story.find("Condition", who="pilot")))
    mend = event("npc_mends", champion="bailiff")
    turn(
        "Across town, a lamp climbs.",
        event("npc_lends_mana", summoner="assessor", champion="bailiff", amount=3),
        mend,
        mend,
    )
    turn("Ines shares the night's breath.", event("lend_mana", champion="diver", amount=5), role="player:pilot")
    turn("They go to ask about a union diver.", *travel("tally_house", "diver", "registrar"))
    turn(
        "The Registrar says that there was no such person.",
        answer("registrar", "refuse"),
        event("surface_hook", hook="plaster"),
        target="registrar",
    )
    shown = event("give", by="pilot", item="dance_card", to="registrar")
    turn(
        "Ines hands him the card, from a ward that was empty.",
        shown,
        event("belie_trait", trait="timid", how="He keeps it."),
    )
    grief = event("expose", who="registrar", slot="motive", how="The bride's name.", to="pilot")
    turn("He knows the bride.", answer("registrar", "genuine"), grief, target="registrar")
    turn(
        "He takes a poker to the wall.",
        event("pass_item", item="pages", holder="pilot"),
        event("tell", teller="registrar", listener="pilot", fact="third_way"),
    )
    turn("Ines reads until she finds a bailiff.", learn_name("bailiff", "Page 97."), minutes=180)
    published = event("publish", fact="struck_out", how="Read from the steps.")
    turn("The Registrar tells the city.", published, event("pin", fact="struck_out"), event("cancel", what="fire"))
    turn("Ines gives her word.", event("promise", by="pilot", text="To have every name read out.", in_minutes=5000))
    turn(
        "She knows her rivals now.",
        event("settle_objective", objective="know_rivals"),
        event("close_beat", beat="low_water"),
    )
    clash = {"cause": "A raid on the union.", "sign": "Chalk marks, and doors in leaf."}
    turn("Two lamps flicker.", event("skirmish", who="bailiff", foe="midwife", place="ropewalk", **clash))
    summary = "The pilot found the Plumb, and the city learned who drowned in Candlewick."
    turn("A chapter ends.", event("close_chapter", title="Six hundred and four", summary=summary))


def the_pump(story):
    turn, refused = story.turn, story.refused
    story.note("The pump")
    turn(
        "A new aim.",
        event("open_beat", beat="names", title="The roll", objective="name_all", text="Have every champion named."),
    )
    turn("Back to Mother Sill, with one question.", *travel("bottle_lane", "diver", "bottler"))
    news = event("tell", teller="bottler", listener="pilot", fact="child_lived")
    turn("It costs forty.", event("pay", by="pilot", purse="pilot_purse", amount=40, to="till"), news)
    girl = event("introduce", who="pet", name="Pet", age=19, gender="female", place="bottle_lane", present=True)
    turn("The girl at the back door was named for a midwife.", girl)
    turn(
        "They take her to the union hall.", *travel("ropewalk", "diver", "pet", "midwife", "forewoman"), ordinary=False
    )
    turn(
        "The Midwife lowers her arms, and tells the hall her name.",
        learn_name("midwife", "The girl has it too.", to=None),
    )
    in_background = event("npc_stands_aside", champion="midwife", claimant="pilot", reason="The child lived.")
    turn("She will drown nobody.", in_background, event("surface_hook", hook="pump"))
    turn("Bruna Kettle rolls up her sleeve.", event("expose", who="forewoman", slot="motive", how="She confesses."))
    turn(
        "The Diver starts toward her, and Ines undoes a knot.",
        event("command", by="pilot", champion="diver", order="hold"),
    )
    refused("HELD", "The Midwife is in the way.", event("npc_attacks", who="diver", foe="midwife"))
    refused(
        "STILL_BOUND", "The Diver drops the cord.", event("end_contract", who="diver", other="pilot", reason="Fury.")
    )
    turn(
        "She walks out on the mud alone.",
        event("move", who="diver", to="candlewick"),
        event("pay_off_hook", hook="pump"),
    )
    story.show_status("pilot", "diver")
    march = {"cause": "Voted to march.", "consequence": "A crowd.", "sign": "Banners with names."}
    turn(
        "Three days pass.",
        event("offscreen", faction="widows", place="tally_house", **march),
        minutes=4440,
        mode="wait",
    )


def slack_water(story):
    turn, refused = story.turn, story.refused
    story.note("Slack water")
    turn("Ines carries the Plumb in alone.", *travel("tally_house", "assessor", "bailiff"))
    hang = event("hang_relic", by="pilot", relic="plumb")
    refused("BARRED", "She makes for the hook.", hang)
    turn("She undoes the second knot.", event("command", by="pilot", champion="diver", order="come"))
    warmer = event("feel", who="diver", toward="pilot", trust_by=2, reason="An apology.")
    turn("Ines says sorry.", answer("diver", "partial"), warmer, target="diver")
    turn(
        "Thrale spends a knot of his own.",
        event("npc_commands", summoner="assessor", champion="bailiff", order="strike"),
    )
    turn("The Bailiff comes on.", event("npc_attacks", who="bailiff", foe="diver"))
    turn(
        "Thrale spends his last, to keep him whole.",
        event("npc_commands", summoner="assessor", champion="bailiff", order="rise"),
    )
    served = event("pass_item", item="notice", holder="assessor")
    turn(
        "The Bailiff serves his notice.",
        served,
        event("end_contract", who="bailiff", other="assessor", reason="No knots."),
    )
    turn("Ines reads him his line from page 97.", event("call_name", by="pilot", champion="bailiff"))
    refused("SEA_UNPAID", "She tries the hook again, with one name missing.", hang)
    turn(
        "She has a knot left, and asks.",
        answer("diver", "genuine"),
        learn_name("diver", "She says it herself.", to=None),
        target="diver",
    )
    turn("The Plumb hangs straight down.", hang, event("settle_objective", objective="name_all"))
    story.show_status("pilot", "assessor")


def the_last_passenger(seed=1):
    """The beginner's night in Chinese, which ends the hard way."""
    story = Playthrough("relic_war", seed=seed, world="first_night", language="zh")
    turn, refused = story.turn, story.refused
    lend = event("lend_mana", by="you", champion="ferrywoman", amount=8)
    refused("NO_CONTRACT", "还没接绳子，她就想借出气息。", lend)
    turn("她接过绳子。", event("accept_contract", other="ferrywoman"), role="player:you")
    turn("摆渡人缓过气来。", lend, event("tell", teller="ferrywoman", listener="you", fact="in_the_wreck"))
    refused("SECRET_IN_TEXT", "旁白说漏了嘴。", event("happen", what="远处有人喊着艾慕荻的名字。"))
    wreck = [event("go", by="you", to="wreck"), event("enter", who="ferrywoman", place="wreck")]
    turn("两人在沉船里找到了铜锤。", *wreck, event("pass_item", item="plumb", holder="you"))
    turn("司炉堵住了舱门。", event("enter", who="stoker", place="wreck"), mode="continue")
    turn("她解开一个绳结。", event("command", by="you", champion="ferrywoman", order="strike"))
    turn("摆渡人使出绝技。", event("npc_attacks", who="ferrywoman", foe="stoker", trump=True))
    story.show_status("you")
    turn("又是一次。", event("npc_attacks", who="ferrywoman", foe="stoker", trump=True))
    carts = {"cause": "房东们得到了消息。", "consequence": "他们先逃了。", "sign": "绳厂街上挤满了板车。"}
    moved = event("offscreen", faction="landlords", place="ropewalk", **carts)
    turn("她在名册楼等到四点。", event("go", by="you", to="tally_house"), moved, minutes=330)
    refused("SEA_UNPAID", "她哪条街都不想给。", event("hang_relic", by="you", relic="plumb"))
    turn("她说出了绳厂街。", event("hang_relic", by="you", relic="plumb", drown="ropewalk"))
    return story
