"""`play` with no model."""

import random

import pytest

from lorelaw import Service, compile_game
from lorelaw.agents.menus.usable import events_of, is_usable
from lorelaw.agents.play import loop
from lorelaw.agents.play.parse_input import COMMANDS, Command, Vocabulary
from lorelaw.agents.prompts.assembly import Prompts
from lorelaw.cli.terminal import Terminal
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.program import Program
from lorelaw.runtime.visibility.views import Sight
from lorelaw.runtime.worlds import read_world
from tests.agents.service.support import event, ok
from tests.agents.support import MANOR, ROOT, commit, play, printed, secrets_in, sent, world


def test_an_evening(snapshot):
    typed = [
        "3",
        "1",
        "tip",
        "many",
        "9",
        "/tip ３",
        "consent",
        "y",
        "6",
        "undo",
        "lookup cook",
        "save",
        "history",
        "help",
    ]
    assert play(*typed) == snapshot


def test_a_game_with_no_players_seats_the_game_master():
    shown = play("1", "large", subject=ROOT / "examples/puzzles/jugs.law", seats=(), options=["--unproved"])
    assert ("Game master" in shown, len(sent("s2"))) == (True, 1)


def test_the_game_master_builds_a_turn():
    commit(event("consent", by="ann"))
    play("/seat", "1", "n", "/seat", "1", "y", "", "1", "Hush.", "y", "dance", "ann", "n", "30")
    assert (sent(), world()["state"]["clock"]) == (["consent", "announce", "dance"], 31)


def test_players_at_one_keyboard_see_only_their_own(monkeypatch):
    monkeypatch.setattr(Terminal, "clear", lambda self: print("<cleared>"))
    typed = [
        "",
        "/status",
        "/seat",
        "1",
        "pause",
        "",
        "/status",
        "tip 7",
        "/seat",
        "1",
        "",
        "/history",
        "/recall coins",
    ]
    first, passing, last = play(*typed, seats=()).split("<cleared>")
    assert "╭" not in first.partition("then press Enter.")[0]
    between, _, bo = passing.rpartition("then press Enter.")
    assert (secrets_in(first + last), "77" in first + last) == ([], False)
    assert ("Done: Pause." in between, "╭" in between, "•" in between) == (True, False, False)
    assert ("Bohdan Quist" in bo, "77 → 70" in bo, "Annika" in bo) == (True, True, False)
    assert sent() == ["pause", "tip"]


def test_a_menu_depends_on_nothing_unseen():
    program, chance = Program(compile_game(MANOR).rules), random.Random(1)
    state = read_world(program, world())
    hidden = [
        *(("Person.armed", (who,), [True, False]) for who in ("ann", "bo", "cook", "lurker")),
        *(("Person.coins", (who,), [0, 50]) for who in ("bo", "cook")),
        ("Person.room", ("lurker",), ["hall", "cellar"]),
        ("holds", ("bo", "cipher"), [True, False]),
        ("Note", ("cipher",), [True, False]),
    ]

    def menu(of):
        sight = Sight(program, of, "ann")
        frisked = [who for who in sight.ids("Person") if is_usable(sight, program.events["frisk"], {"other": who})]
        return sight.view(), [it.name for it in events_of(program, "ann") if is_usable(sight, it)], frisked

    view, events, frisked = menu(state)
    assert (events, frisked) == (["go", "tip", "say", "frisk", "consent", "pause", "draw_line"], ["bo", "cook"])
    for _ in range(40):
        assert menu(state.apply((slot, keys, chance.choice(it)) for slot, keys, it in hidden)) == (
            view,
            events,
            frisked,
        )
    assert "tip" not in menu(state.apply([("Person.coins", ("ann",), 0)]))[1]


def test_a_wait_is_drawn_by_the_games_seed_and_undo_draws_no_other(home):
    (home / "prompts/games/manor").mkdir(parents=True)
    (home / "prompts/games/manor/table.yaml").write_text("idle: [{event: scheme, motive: to leave}]")

    def schemer(seed):
        shown = play("wait", "undo", "wait", "undo", "wait", subject=MANOR, options=["--unproved", "--seed", seed])
        return ok("log", shown.split()[-1])["entries"][0]["events"][0]["who"]

    drawn = [schemer(seed) for seed in (1, 2, 3, 4)]
    assert len(set(drawn)) > 1
    play("wait", subject=MANOR, options=["--unproved", "--seed", 1])
    assert ok("log", "s6")["entries"][0]["events"][0]["who"] == drawn[0]


def test_a_player_with_nothing_to_do_is_pointed_to_the_game_master(tmp_path):
    (tmp_path / "g.law").write_text('game g version "1"\nviewer P\npublic kind P {}\nevent e() by gm {}')
    (tmp_path / "g.world.json").write_text('{"entities": {"P": {"ann": {}}}}')
    assert "needs the game master" in play(subject=tmp_path / "g.law", options=["--unproved"])
    assert "needs the game master" not in play()


def test_what_seems_out_of_reach_can_still_be_tried():
    assert "You have not paused." in play("/menu all", "11")


@pytest.mark.parametrize(
    "typed",
    [
        ["go", "pause"],
        ["say", "STOP"],
        ["consent", "暂停！"],
        ["/save a", "tip 1", "/save a", "safe word"],
        ["please stop", ""],
        ["I would like to pause here for a while"],
    ],
)
def test_a_safe_word_is_heard_at_every_question(typed):
    play(*typed)
    assert [name for name in sent() if name != "tip"] == ["pause"]


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        (["boundary: no spiders"], ["draw_line"]),
        (["边界", "no spiders", "pause"], ["draw_line", "pause"]),
        (["/boundary no spiders", "nonsense", ""], ["draw_line"]),
    ],
)
def test_a_boundary_is_sent_however_its_questions_end(typed, names):
    play(*typed)
    assert (sent(), [*world()["entities"]["Boundary"].values()]) == (names, [{"words": "no spiders"}])


def test_a_safe_word_that_is_not_stored_ends_play(monkeypatch):
    real = Service.call

    def full_disk(self, command, request=None):
        if command == "commit":
            raise LorelawError("STORAGE_FAILED", "The disk is full.")
        return real(self, command, request)

    monkeypatch.setattr(Service, "call", full_disk)
    status, shown = printed("play", "s1", typed=["pause", "go on"])
    assert (status, "Stop play now. The disk is full." in shown, "go on" in shown) == (3, True, False)


def test_a_store_that_fails_ends_play(monkeypatch):
    def damaged(self):
        raise LorelawError("STORAGE_FAILED", "The store is damaged.")

    monkeypatch.setattr("lorelaw.agents.host.session_client.SessionClient.revision", damaged)
    status, shown = printed("play", "s1")
    assert (status, shown.count("The store is damaged.")) == (3, 1)


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        ("ＰＡＵＳＥ!!", ("pause", "", True)),
        ("stop stop stop", ("pause", "", True)),
        ("/pause I need a minute", ("pause", "I need a minute", True)),
        ("边界：不要蜘蛛", ("draw_line", "不要蜘蛛", True)),
        ("/边界不要蜘蛛", ("draw_line", "不要蜘蛛", True)),
        ("boundary no spiders at all, ever", ("draw_line", "no spiders at all, ever", False)),
        ("我想暂停一下", ("pause", "我想暂停一下", False)),
        ("I walk on and stop at the inn by the river", None),
        ("The stopper is loose", None),
        ("Undo.", Command("undo")),
        ("/存档第一章", Command("save", "第一章")),
        ("Save the child!", None),
        ("go", None),
        ("/go cellar", ("go", "cellar", True)),
        ("", None),
    ],
)
def test_what_a_line_means_where_prose_is_expected(home, line, meaning):
    bundle = compile_game(MANOR)
    words = Vocabulary(bundle.rules, Prompts(bundle, home).table, bundle.translations)
    found = words.safe_word(line) or words.meaning(line, prose=True)
    assert (found if isinstance(found, Command | None) else (found.event.name, *found[1:])) == meaning


def test_a_person_is_asked_how_to_start(monkeypatch):
    class Attended(Terminal):
        def __init__(self):
            super().__init__()
            self.interactive = True

    monkeypatch.setattr("lorelaw.cli.commands.play.Terminal", Attended)
    shown = play("[Zed]", "500", "9", subject=MANOR, options=["--unproved"])
    assert ("What about your coins? (0 to 100)" in shown, "[Zed]" in shown.rpartition("A gong")[2]) == (True, True)
    assert world("s2")["entities"]["Person"]["ann"]["coins"] == 9
    commit(session="s2")
    assert play("", subject=MANOR).endswith("lorelaw play s2")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["s9"], "There is no session `s9`"),
        (["s1", "--as", "cook"], "not a player's character"),
        (["s1", "--seed", "0"], "has begun already"),
    ],
)
def test_a_mistake_in_starting_is_named(words, message):
    status, shown = printed("play", *words)
    assert (status in (1, 2), message in shown) == (True, True)


def test_it_speaks_chinese():
    shown = play("/帮助", "暂停", "存档", subject=MANOR, options=["--unproved", "--language", "zh"])
    assert ("/撤销" in shown, "已完成：暂停。" in shown, ok("saves")["saves"][0]["slot"]) == (True, True, "quick-s2")


def test_every_slash_command_has_help():
    assert list(loop.ABOUT) == list(COMMANDS)


@pytest.mark.parametrize(
    ("language", "rewind", "sentence"),
    [
        ("en", ["/undo"], "Turn 1 was taken back."),
        ("zh", ["/undo"], "第 1 回合已被撤销。"),
        ("en", ["/load start", ""], "A save of this game was loaded, at turn 0."),
    ],
)
def test_a_rewind_is_told_once_to_the_next_player_at_the_keyboard(language, rewind, sentence, monkeypatch):
    monkeypatch.setattr(Terminal, "clear", lambda self: print("<cleared>"))
    session = ok("new", MANOR, "--unproved", body={"language": language})["session"]
    passing = ["/seat", "1", ""]
    shown = play("", "/save start", "/tip 1", *rewind, *passing * 3, subject=session, seats=("ann", "bo"))
    _, bo, _, bo_again = shown.split("<cleared>")
    assert (sentence in bo, sentence in bo_again) == (True, False)
