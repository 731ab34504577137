"""Two stories of harbour_nights, as a game master and one player would send them."""

from tests.games.support import Playthrough, event

GAME = "harbour_nights"


def you(name, **arguments):
    return event(name, by="you", **arguments)


def answers(who, answer, **more):
    return event("respond", who=who, answer=answer, **more)


def warms(who, amount, reason):
    return event("feel", who=who, toward="you", trust_by=amount, reason=reason)


def joins(who, place):
    return event("enter", who=who, place=place)


def opens_up(who, fact):
    return event("open_up", who=who, to="you", fact=fact)


def won_over(who):
    return event("win_over", who=who, asker="you")


def offscreen(place, cause, consequence, sign, **doer):
    return event("offscreen", place=place, cause=cause, consequence=consequence, sign=sign, **doer)


def until(story, day, hour):
    return ((day - 1) * 24 + hour) * 60 - story.view()["state"]["clock"]


def three_nights_on_the_quay():
    character = {"name": "Lin Qiao", "age": 31, "gender": "female"}
    story = Playthrough(GAME, seed=4, world="lantern_quay", opening="first_pot", character=character)
    for night in (_first_night, _second_night, _third_night, _the_ballot):
        night(story)
    story.turn(
        "You light the stove again, and look at the sky.",
        event("close_chapter", title="Three nights", summary="The stalls have voted."),
        event("chance", odds=70, success="The rain holds off.", failure="It rains on the lanterns."),
        ordinary=False,
    )
    return story


def _first_night(story):
    story.note("The first night")
    story.turn("You say that you are back, and mean to keep the quay.", you("take_side", side="aye"), mode="result")
    story.turn(
        "You hand over the ladle. Cen saves the pot.",
        answers("cen", "genuine"),
        warms("cen", 1, "was asked for help"),
        target="cen",
    )
    story.refused("NOT_CONVINCED", "You ask for Cen's vote.", answers("cen", "genuine"), won_over("cen"), target="cen")
    story.turn(
        '"Of course," says Cen, to the crabs.',
        answers("cen", "surface", intent="Vote for the sale."),
        won_over("cen"),
        target="cen",
    )
    story.refused("TOO_SOON", "You ask what is wrong.", opens_up("cen", "deposit"))
    story.turn(
        "You promise breakfast for the boat's crew.",
        you("promise", text="Bring congee to Cen's boat by morning.", in_minutes=780),
        event("leave", who="cen"),
    )
    story.turn(
        "The tea seller tells you what is being said.",
        joins("tea_seller", "stall"),
        event("tell", teller="tea_seller", listener="you", fact="here_to_sell"),
        mode="continue",
    )
    story.turn(
        "In the tin of tabs is a huge one, signed with a goose.",
        event("surface_hook", hook="tab_tin"),
        event("happen", what="A tab marked with a goose falls out of the tin."),
        mode="continue",
    )
    story.turn(
        "At midnight Clearwater's agent takes the end stool.",
        event("leave", who="tea_seller"),
        joins("luo", "stall"),
        event("speak", who="luo"),
        minutes=until(story, day=2, hour=0),
        mode="wait",
    )
    story.refused("DUTY_OPEN", "The night goes by, and nobody else has stirred.", mode="wait")
    story.turn(
        "Ge is up late.",
        offscreen("loft", "Ge burnt the wall's receipts.", "No paper is left.", "Ash drifts from the loft.", who="ge"),
        mode="continue",
    )
    story.turn(
        "Nobody else will serve Luo. You do.",
        answers("luo", "genuine"),
        warms("luo", 2, "was fed like anyone else"),
        target="luo",
    )
    story.turn(
        "You talk about home until the gas runs low.",
        event("change_stage", a="you", b="luo", to="acquainted", reason="a late supper"),
        minutes=50,
    )
    story.show_status("you")


def _second_night(story):
    story.note("The second day and night")
    story.turn(
        "You sleep.",
        event("move", who="luo", to="show_flat"),
        offscreen("stall", "Wen came by.", "Wen is unseen.", "A clean bowl, and coins.", who="wen"),
        minutes=until(story, day=2, hour=7),
        mode="wait",
    )
    story.turn("You carry the pot down to the boat.", you("go", to="fish_steps"), joins("cen", "fish_steps"))
    story.turn(
        "The crew eats. Half the quay sees it.",
        event("resolve", what=story.find("Scheduled", promiser="you")),
        warms("cen", 1, "kept her word"),
    )
    story.turn(
        "You admit that you were sacked.",
        you("confide", listener="cen", fact="let_go"),
        event("shift_voice", who="cen", to="inner", reason="was trusted first"),
    )
    story.turn(
        "Cen shows you the new engine, and says what paid for it.",
        opens_up("cen", "deposit"),
        event("belie_trait", trait="cen_pride", how="admits a debt"),
        mode="continue",
    )
    story.turn(
        "You offer to buy a year's crabs in advance. It is not charity.",
        answers("cen", "genuine"),
        won_over("cen"),
        target="cen",
    )
    story.turn("You walk out along the sea wall.", you("go", to="sea_wall"), minutes=20, mode="result")
    story.turn(
        "The wall that was mended last year has a crack in it.",
        event("surface_hook", hook="crack"),
        event("happen", what="A wave goes into the sea wall and does not come out."),
        mode="continue",
    )
    story.turn(
        "You cook all day.",
        offscreen("stall", "They rang each stall.", "Some waver.", "Phones ring.", faction="clearwater"),
        you("go", to="stall"),
        minutes=until(story, day=2, hour=21),
    )
    story.turn(
        "The pot boils over.",
        event("afflict", who="you", ailment="wound", text="a scalded wrist", lasts=1440),
        mode="continue",
    )
    story.turn("You go to see the model of the new market.", you("go", to="show_flat"), joins("luo", "show_flat"))
    story.turn(
        "You ask which stall would be yours. Luo cannot say.",
        answers("luo", "partial"),
        warms("luo", 1, "cannot lie to her"),
        target="luo",
    )
    story.turn("Luo turns off the model's lights and tells you.", opens_up("luo", "car_park"), mode="continue")
    story.turn("You ask to repeat it. It would cost Luo the job.", answers("luo", "refuse"), target="luo")
    story.turn("You take your wrist to the clinic.", you("go", to="clinic"), joins("wen", "clinic"))
    story.turn("Wen wants the old people in the dry new market.", answers("wen", "refuse"), target="wen")
    story.refused(
        "NOT_KNOWN", "Wen has second thoughts.", event("change_mind", who="wen", side="aye", because="car_park")
    )
    story.turn("You tell the doctor all the same.", you("confide", listener="wen", fact="car_park"))
    story.turn(
        "Wen sits down, and comes over to your side.",
        event("change_mind", who="wen", side="aye", because="car_park", aloud=True),
        warms("wen", 2, "was told the truth"),
    )
    story.show_status("you")


def _third_night(story):
    story.note("The third day and night")
    story.turn(
        "You lie awake.",
        you("go", to="stall"),
        offscreen("show_flat", "Wen asked for the plans.", "Luo is suspected.", "The blinds are down.", who="wen"),
        minutes=until(story, day=3, hour=1),
    )
    story.turn("Luo comes for supper, grey in the face.", joins("luo", "stall"), mode="continue")
    story.turn("You own up before anyone else can tell it.", you("confess", to="luo", fact="car_park"))
    story.turn(
        "Luo pays for the bowl and leaves it full.",
        event("feel", who="luo", toward="you", tension_by=3, reason="was used"),
        event("move", who="luo", to="show_flat"),
    )
    story.turn(
        "A day of rain.",
        offscreen("loft", "Ge rang her old office.", "Ge has a hold.", "A goose is set aside.", who="ge"),
        minutes=until(story, day=3, hour=20),
        mode="wait",
    )
    story.turn(
        "Ge asks you up to the loft, and knows about your job.",
        you("go", to="loft"),
        joins("ge", "loft"),
        event("discover", who="ge", fact="let_go", how="rang the office"),
    )
    story.turn(
        "Speak for the sale, says Ge, or the quay will hear.",
        event("act_on", who="ge", fact="let_go"),
        event("gain_leverage", holder="ge", over="you", what="Your lost job."),
    )
    story.turn("The player needs a moment.", you("pause"))
    story.refused("PAUSED", "Ge presses on.", event("act", who="ge", what="Ge is shouting."), tags=["conflict"])
    story.turn("The player is ready.", you("resume"))
    story.turn(
        "You open the window and tell the market yourself.",
        you("speak_out", fact="let_go"),
        event("release_leverage", holder="ge", over="you"),
    )
    story.turn(
        "You tear up the goose tab.",
        answers("ge", "negotiate"),
        event("pay_off_hook", hook="tab_tin"),
        warms("ge", 2, "was spared"),
        target="ge",
    )
    story.turn("Cen is waiting on the sea wall.", you("go", to="sea_wall"), joins("cen", "sea_wall"), minutes=30)
    story.turn(
        "Cen asks for a hand with the accounts, and keeps hold of it.",
        event("belie_trait", trait="cen_pride", how="asks for help"),
        event("propose_intimacy", between=["you", "cen"]),
    )
    closer = [answers("cen", "genuine"), event("npc_consents", who="cen"), event("be_intimate")]
    story.refused("NO_CONSENT", "The story runs ahead of you.", *closer)
    story.turn("You say yes, and so does Cen. A kiss, nine years late.", you("consent"), *closer)
    story.refused("NOT_FOR_SALE", "And about the vote…", answers("cen", "genuine"), won_over("cen"))
    story.turn("That is enough for tonight.", you("withdraw"))
    story.turn(
        "You watch the boats go out.",
        event("change_stage", a="you", b="cen", to="close", reason="the sea wall"),
        event("change_trait", trait="cen_pride", text="Asks for help, gruffly."),
    )


def _the_ballot(story):
    story.note("The ballot")
    story.turn(
        "The last day.",
        offscreen("show_flat", "Luo resigned.", "No agent is left.", "A lanyard hangs on the door.", who="luo"),
        you("go", to="loft"),
        minutes=until(story, day=4, hour=20),
    )
    story.turn("The members take their seats.", *(joins(who, "loft") for who in ("cen", "wen", "ge", "tang")))
    story.show_status("you")
    story.turn("Six slips go into the rice bowl.", minutes=until(story, day=4, hour=21), mode="wait")
    story.turn(
        "Ge asks for time to mend the wall, and names a day.",
        event("pay_off_hook", hook="crack"),
        event("schedule", what="wall", text="Ge repays the wall's fund.", in_minutes=43200),
    )
    story.turn(
        "Luo is on the end stool, out of work. You fill a bowl.",
        you("go", to="stall"),
        joins("luo", "stall"),
        warms("luo", 1, "was fed anyway"),
    )
    story.show_status("you")


def a_betrayal_in_chinese():
    """The player spends a confidence in public, and loses the ballot by it."""
    character = {"name": "安雅·瓦尔德", "age": 36, "gender": "female"}
    wishes = {"world": "winter_light", "mode": "pressure", "opening": "the_axe", "npc_gender": "male"}
    story = Playthrough(GAME, seed=2, language="zh", character=character, exclude_tags=["romance"], **wishes)
    story.turn(
        "你挡在船舵前，说要重查。", you("take_side", side="aye"), answers("strand", "negotiate"), target="strand"
    )
    story.turn("斯特兰答应等到投票以后。", event("cancel", what="burning"), event("leave", who="strand"))
    story.turn("你从布雷克手里接过斧头。", warms("brekke", 2, "终于有人来拦"))
    story.refused("BOUNDARY", "气氛暧昧起来。", event("propose_intimacy", between=["you", "brekke"]))
    story.turn("布雷克讲起了那一夜。", opens_up("brekke", "the_helm"), mode="continue")
    story.turn("你听完了，没有走。", warms("brekke", 1, "没有被责怪"))
    story.turn("布雷克答应投赞成票。", answers("brekke", "genuine"), won_over("brekke"), target="brekke")
    story.show_status("you")
    story.turn("回到客栈，有人又骂起你哥哥。", you("go", to="inn"), joins("moen", "inn"), tags=["conflict"])
    story.turn("你没忍住，当众说了出来。", you("speak_out", fact="the_helm"))
    silence = offscreen("boat_shed", "布雷克砸了新船。", "不肯再见人。", "船棚上了锁。", who="brekke")
    story.turn("第二天晚上，公会投票。", silence, minutes=until(story, day=2, hour=20), mode="wait")
    story.show_status("you")
    return story
