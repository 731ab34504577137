import json
import re
import shutil

import pytest

from lorelaw import check, compile_game
from lorelaw.compiler.sources import locate
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend
from tests.games.support import Playthrough, assert_manual, event, ok, random_play

GAME = "sunken_vault"
WORLDS = ("tithe_house", "wreck_of_the_dowager")
CREW = ("neve", "bram", "ilo", "maud")


def go(**places):
    return [event("go", by=who, to=to) for who, to in places.items()]


def each(name, *players):
    return [event(name, by=who) for who in players]


def share(who, *facts):
    return [event("share", by=who, fact=fact) for fact in facts]


def split_up(story):
    story.note("The party splits")
    story.turn("Neve asks for no corpses.", event("add_boundary", by="neve", words="No bodies, please.", tags=["gore"]))
    story.turn(
        "Ilo swears to have them all back.",
        event("promise", by="ilo", text="All four aboard by a quarter to six.", in_minutes=104),
    )
    story.refused("NO_PASSAGE", "Neve would be in the crypt already.", *go(neve="crypt"))
    story.turn("Ilo peels off.", *go(neve="hall", bram="hall", maud="hall", ilo="pumps"))
    story.turn("Maud goes alone.", *go(neve="cloister", bram="cloister", maud="archive"), *each("search", "ilo"))
    story.turn("Neve goes deeper.", *go(neve="crypt"), *each("search", "bram", "maud"), *each("pump", "ilo"))
    story.refused("BOUNDARY", "The crypt would be full of the drowned.", tags=["gore"])
    story.turn("Neve finds the knot.", *each("search", "neve"), *each("loot", "bram"), *go(maud="gallery"))


def meet_the_locals(story):
    story.note("Two meetings")
    story.turn(
        "A wrecker greets Bram by name.", event("enter", who="corvin", place="cloister"), event("speak", who="corvin")
    )
    story.turn("He says not to hurry.", event("tell", teller="corvin", listener="bram", fact="false_calm"))
    story.turn(
        "An old man gives Maud the lamp verse.",
        event("enter", who="wick", place="gallery"),
        event("tell", teller="wick", listener="maud", fact="lamp_verse"),
    )
    story.turn(
        "She knows him.", event("expose", who="wick", slot="true_name", to="maud", how="She once took his dictation.")
    )
    story.turn("Satchels fill, the pump thuds.", *each("loot", "neve", "maud"), *each("pump", "ilo"))
    story.refused(
        "OTHER_BRANCH",
        "It would be handy if Ilo guessed the verse.",
        event("discover", who="ilo", fact="lamp_verse", how="A hunch."),
    )
    story.refused(
        "NOT_HERE", "Maud shouts it down the corridor.", event("confide", by="maud", listener="ilo", fact="lamp_verse")
    )
    grab = event("contest", who="bram", skill="finesse", against="corvin", cost="Corvin slips off with the key.")
    story.turn("Bram's player needs a moment before any fight.", event("pause", by="bram"))
    story.refused("PAUSED", "The scuffle must wait.", grab)
    story.turn("Bram is ready.", event("resume", by="bram"))
    story.turn("Bram snatches at the sluice key, and misses.", grab)
    assert story.view("bram")["state"]["ruling"][0][1] in ("disaster", "failure")
    story.turn("Corvin is gone.", event("move", who="corvin", to="archive"))
    story.turn("Maud tells the provost to go home.", event("leave", who="wick"))
    story.show_status(*CREW)


def open_the_vault(story):
    story.note("Three verses")
    story.turn("They turn back.", *go(neve="cloister", maud="archive"), *each("pump", "ilo"))
    story.refused("PUMP_SPENT", "Ilo tries once more.", *each("pump", "ilo"))
    story.turn("Bram and Neve trade verses.", *share("bram", "salt_verse"), *share("neve", "bell_verse"))
    story.turn("All four meet.", *go(**dict.fromkeys(CREW, "hall")))
    story.turn(
        "Ilo tells of the sand, and Neve of her father.", *share("ilo", "sand_mortar"), *share("neve", "fathers_knot")
    )
    story.turn("Maud says nothing of the signature. Bram passes on the good news.", *share("bram", "false_calm"))
    story.turn("The door.", *go(**dict.fromkeys(CREW, "antechamber")))
    story.refused("SEALED", "Bram puts his shoulder to the door.", *go(bram="vault"))
    story.refused("VERSE_MISSING", "Maud has only her own verse.", event("unseal", by="maud", chamber="vault"))
    story.turn("Neve gives her the other two.", *share("neve", "salt_verse", "bell_verse"))
    story.turn("Maud recites them with the old stresses.", event("unseal", by="maud", chamber="vault"))
    story.turn("Gold.", *go(**dict.fromkeys(CREW, "vault")))
    story.turn("Maud looks for something else.", *each("loot", "neve", "bram", "ilo"), *each("search", "maud"))
    story.turn(
        "Corvin opens the sluice.",
        event("surge", sooner_by=10, sign="Iron grinds somewhere overhead, and the draught turns cold."),
    )
    story.refused("FULLY_LADEN", "Neve would take more.", *each("loot", "neve"))
    story.turn("A second armful.", *each("loot", "bram", "ilo", "maud"))
    story.turn("Neve and Ilo run.", *go(neve="antechamber", ilo="antechamber"), *each("loot", "bram"))


def run_for_the_boat(story):
    story.note("The flood")
    story.turn("Maud trusts the vault, and stays to read.", *go(neve="hall", ilo="hall", bram="antechamber"))
    story.turn("She is still reading.", *go(neve="stair", ilo="stair", bram="hall"))
    story.show_status("maud")
    story.turn(
        "Two reach the boat.", *go(neve="boat", ilo="boat", bram="stair"), event("enter", who="sedge", place="boat")
    )
    story.turn(
        "Ilo stows it all, and Neve half.", event("stow", by="ilo", amount=200), event("stow", by="neve", amount=100)
    )
    story.turn("The sea throws Maud up beside Bram.", *go(bram="boat"))
    story.refused("OUT_OF_THE_DELVE", "She would go back for her satchel.", *go(maud="stair"))
    story.turn("Ilo's word is kept.", event("resolve", what=story.find("Scheduled", promiser="ilo")))


def settle_up(story):
    story.note("The reckoning")
    story.refused(
        "PLAYER_DECIDES", "Sedge reaches for Bram's pack.", event("drop_haul", who="bram", reason="He owes her.")
    )
    story.turn("Bram owns up about the chart.", event("disclose", by="bram", slot="motive"))
    story.turn("He empties his pack, debt or no debt.", event("stow", by="bram", amount=300))
    story.turn(
        "Maud confesses, and hands Neve the ledger.",
        event("disclose", by="maud", slot="motive"),
        event("give", by="maud", item="ledger", to="neve"),
    )
    story.turn("She names the other signature.", *share("maud", "second_signature"))
    story.turn(
        "Sedge buys their silence.", event("write_off", debtor="bram", creditor="sedge", reason="Neve has the ledger.")
    )
    story.refused("STILL_AFOOT", "Ilo wants paying.", event("draw_share", by="ilo", purse="ilo_purse"))
    story.turn("They cast off.", *each("finish", "neve", "bram", "ilo"))
    for who in CREW:
        story.turn(f"{who.title()} draws a share.", event("draw_share", purse=f"{who}_purse"), role=f"player:{who}")
    story.turn("Maud pays toward the stone.", event("pay", by="maud", purse="maud_purse", amount=25, to="neve_purse"))
    story.show_status("neve")


@pytest.fixture(scope="module")
def night():
    story = Playthrough(GAME, seed=1, world="tithe_house", opening="low_water")
    for act in (split_up, meet_the_locals, open_the_vault, run_for_the_boat, settle_up):
        act(story)
    return story


def test_a_night_in_the_tithe_house(night, snapshot):
    night.assert_complete()
    assert night.transcript() == snapshot


@pytest.mark.parametrize("who", CREW)
def test_what_each_player_was_told(night, who, snapshot):
    entries = [entry for page in (2, 1) for entry in night.ask("log", "--as", who, "--page", page)["entries"]]
    told = [f"{entry['turn']}: {' | '.join(entry['receipt'])}" for entry in entries if entry.get("receipt")]
    assert "\n".join(told) == snapshot


@pytest.mark.parametrize("who", [*CREW, "public"])
def test_each_view_at_the_end(night, who, snapshot):
    assert night.readable_view(who) == snapshot


def test_random_turns_break_no_claim():
    assert random_play(GAME, runs=2, turns=40, world="wreck_of_the_dowager")["fired"]["water_rises"]


def test_random_delving_breaks_no_claim():
    """The packs' events are so many that they would crowd out the game's own."""
    rules = compile_game(GAME).rules
    others = [rule.name for rule in rules.events if rule.at.file in rules.packs and rule.name not in ("go", "share")]
    others += ["surge", "drop_haul", "plunder"]
    fired = random_play(GAME, runs=4, turns=50, world="tithe_house", skip=others)["fired"]
    assert all(fired[name] for name in ("search", "loot", "swept_out"))


def apart(*deeds):
    """Neve does each of these deeds in the east wing, while Maud and Ilo go through the west."""
    story = Playthrough(GAME, world="tithe_house", opening="low_water")
    story.turn("They part.", *go(neve="hall", maud="hall", ilo="hall"))
    story.turn("They part.", *go(neve="cloister", maud="archive", ilo="archive"))
    theirs = (each("search", "maud"), go(maud="gallery", ilo="gallery"), each("loot", "ilo"), each("search", "maud"))
    for mine, others in zip(deeds, theirs, strict=True):
        # The clock is shared, so it would show that somebody was busy. Here every turn is long enough for a deed.
        story.turn(f"In the east wing: {mine}", *mine, *others, minutes=5)
    return story


@pytest.fixture(scope="module")
def busy():
    corvin = [
        event("enter", who="corvin", place="cloister"),
        event("tell", teller="corvin", listener="neve", fact="false_calm"),
    ]
    return apart([*each("search", "neve"), *corvin], go(neve="crypt"), each("search", "neve"), each("loot", "neve"))


@pytest.fixture(scope="module")
def idle():
    return apart([], [], [], [])


def read(story, who, words):
    return json.dumps(story.ask(*words, role=f"player:{who}")).replace(f'"{story.session}"', "SESSION")


@pytest.mark.parametrize(
    "words",
    [
        ("view",),
        ("log",),
        ("context", "--depth", "full"),
        ("status", "--depth", "detail"),
        ("lookup", "bell verse"),
        ("lookup", "whistle"),
        ("recall", "verse"),
    ],
    ids=" ".join,
)
def test_one_branch_cannot_tell_whether_another_did_anything(busy, idle, words):
    assert read(busy, "neve", words) != read(idle, "neve", words)
    for who in ("maud", "ilo", "bram"):
        assert read(busy, who, words) == read(idle, who, words)


def test_a_clue_is_not_seen_by_someone_at_the_searchers_elbow(busy):
    assert "Leave a light" in read(busy, "maud", ("view",))
    assert "Leave a light" not in read(busy, "ilo", ("view",))


def test_a_promise_is_told_only_to_the_branch_that_hears_it():
    story = Playthrough(GAME, world="tithe_house")
    story.turn("Two go ahead.", *go(neve="hall", maud="hall"))
    reply = story.turn("A promise.", event("promise", "neve", text="Maud goes in first.", in_minutes=60), lean=True)
    assert reply["receipts"] == {who: ["Neve Tarrow promises: Maud goes in first."] for who in ("maud", "neve")}


def test_hooks_are_for_the_game_master_and_the_ledger_for_whoever_holds_it(night):
    def titles(query, who):
        return [found["name"] for found in night.ask("lookup", query, "--as", who)["results"]]

    assert "Hook: the wrecker" in titles("hook", "gm")
    assert "Hook: the wrecker" not in titles("hook", "neve")
    assert "What the last ledger says" in titles("ledger", "neve")
    assert "What the last ledger says" not in titles("ledger", "bram")


def test_the_scenarios_play_every_rule_of_the_game():
    rules = compile_game(GAME).rules
    fired = ok("test", GAME, "--json")["fired"]
    assert [
        rule.name
        for rule in (*rules.events, *rules.reactions)
        if rule.at.file not in rules.packs and not fired[rule.name]
    ] == []


def test_every_refusal_and_notice_is_in_chinese():
    bundle = compile_game(GAME)
    messages = {node.message.source for node in descend(bundle.rules) if isinstance(node, ir.Require | ir.Notice)}
    assert messages - bundle.translations["zh"].keys() == set()


@pytest.mark.parametrize("world", WORLDS)
def test_a_world_is_played_in_chinese(world):
    story = Playthrough(GAME, world=world, language="zh", character={"diver": "阿海"})
    diver = story.started["player"]
    error = story.refused("WRONG_CRAFT", "她想抽水。", event("pump", by=diver))
    shown = [story.started["opening"]["text"], error["message"], *story.ask("status", "--as", diver)["lines"]]
    assert [line for line in shown if re.search("[A-Za-z]", line)] == []
    assert not re.search("[A-Za-z]{2} [A-Za-z]{2}", json.dumps(story.view(), ensure_ascii=False))
    assert story.view()["entities"]["Person"][diver]["name"] == "阿海"


ROGUES = {
    "treasure_is_conserved": "event windfall(c: Place) by gm { c.hoard += 100 }",
    "the_chest_is_safe": "event dip() by player { if chest > 0 { chest -= 1  carried_off += 1 } }",
    "the_tide_cannot_be_held": "event miracle() by gm { tide_turns += 60 }",
    "seals_yield_to_the_verses": "event blast(c: Place) by gm { c.sealed = false }",
    "branches_learn_by_meeting": 'event shout(f: Fact, to: Person) by player { learn(to, f, "an echo") }',
}


@pytest.mark.slow
def test_rogue_events_break_the_promises(tmp_path):
    folder = shutil.copytree(locate(GAME).path.parent, tmp_path / "rogue")
    (folder / "scenarios.law").write_text("\n".join(ROGUES.values()), encoding="utf-8")
    findings = check(compile_game(folder), only=list(ROGUES)).findings
    assert {found.id: found.verdict for found in findings} == dict.fromkeys(ROGUES, "broken")


def test_the_manual_answers_as_shown(tmp_path):
    assert_manual(GAME, tmp_path)
