"""Narration as it arrives, and the two passes without a terminal."""

import threading

import pytest

from lorelaw import Service
from lorelaw.agents.host.llm_client import Endpoint, Model
from lorelaw.agents.host.session_client import SessionClient
from lorelaw.agents.play.frontend import Frontend
from lorelaw.agents.play.llm_turn import LlmTurn
from lorelaw.agents.play.render import whole_sentences
from lorelaw.cli.terminal import Terminal
from tests.agents.service.support import event, ok
from tests.agents.support import commit, raw, secrets_in, sent, streamed, turn


class Pages(Frontend):
    """Records what each seat is shown."""

    def __init__(self):
        self.shown, self.warnings = [], []
        self._pieces = threading.Semaphore(0)

    def story(self, seat, piece):
        self.shown.append((seat, piece))
        self._pieces.release()

    def story_ends(self, seat, kept):
        self.shown.append((seat, kept))

    def warn(self, seat, text):
        self.warnings.append(text)

    def piece_shown(self):
        """Holds the server back until the player has been shown something more."""
        assert self._pieces.acquire(timeout=20)


@pytest.fixture
def pages():
    return Pages()


@pytest.fixture
def passes(server, home, pages):
    with Service() as service:
        client, model = SessionClient(service, home, "s1"), Model(Endpoint(server.url, "scripted"))
        yield lambda **options: LlmTurn(client, model, pages, **options)


def narration(seat):
    return [entry.get("narration") for entry in ok("log", "s1", "--as", seat)["entries"]]


def test_each_sentence_is_shown_before_the_next_is_written(server, pages, passes):
    server.settles(turn())
    thoughts = {"choices": [{"delta": {"reasoning_content": "Hm. "}}]}
    pieces = thoughts, "<thi", "nk>Hm. </think>Rain fal", "ls. Wi", pages.piece_shown, "nd.\n\nDusk", pages.piece_shown
    server.narrates(streamed(*pieces, "."))
    passes().hear("ann", "I wait.")
    assert [piece for _, piece in pages.shown] == ["Rain falls.", " Wind.", "\n\nDusk.", True]
    assert narration("ann") == ["Rain falls. Wind.\n\nDusk."]


def test_a_secret_stops_the_stream_and_the_narrator_goes_on_from_what_was_shown(server, pages, passes):
    server.settles(turn())
    server.narrates(streamed("Rain falls. It is Or", pages.piece_shown, "lo Ve", "nn. He bows."), "The cook bows.")
    passes().hear("ann", "I wait.")
    assert narration("ann") == ["Rain falls.\n\nThe cook bows."]
    assert server.material("render")["so_far"] == "Rain falls."
    assert secrets_in(str(pages.shown) + server.all_of("render")) == []


def test_a_narration_that_breaks_off_is_flagged_and_not_kept(server, pages, passes):
    server.settles(turn())
    server.narrates(streamed("Rain falls. The cook", pages.piece_shown, " leans", finish_reason="length"), "Dusk.")
    passes().hear("ann", "I wait.")
    assert (pages.shown, narration("ann")) == ([("ann", "Rain falls."), ("ann", False)], [None])
    assert "incomplete: the answer was cut off at the token limit" in pages.warnings[0]
    passes().resume("ann")
    assert narration("ann") == ["Dusk."]


@pytest.mark.parametrize(("earlier", "thought"), [("", "Okay, so a scene. "), ("Hm.</think>", "A scene. ")])
def test_reasoning_with_no_opening_mark_is_held_back(server, earlier, thought):
    server.settles(f"{earlier}Fine.", streamed(thought, "Then rain. ", "</think>", "Rain. ", lambda: seen.wait(20)))
    model, asked, seen = Model(Endpoint(server.url, "scripted")), [{"role": "user", "content": ""}], threading.Event()
    model.complete(asked)
    with model.stream(asked) as latest:
        assert latest() == ("Rain. ", False)
        seen.set()


def test_each_seat_is_told_only_its_own_part(server, pages, passes):
    server.settles(
        {**turn(event("go", by="ann", into="cellar"), direction="Ann pockets a key."), "others": {"bo": "Ann leaves."}}
    )
    server.narrates("You go down.", raw(b"{}", 404), "She leaves.")
    table = passes(everyone=True)
    table.hear("ann", "I sneak off.")
    assert (table.unfinished("ann"), table.unfinished("bo")) == (False, True)
    table.resume("bo")
    assert (narration("ann"), narration("bo"), sent()) == (["You go down."], ["She leaves."], ["go"])
    to_bo = server.material("render")
    assert (to_bo["you"], to_bo["direction"], "pockets" in str(to_bo), "sneak" in str(to_bo)) == (
        "Bo",
        "Ann leaves.",
        False,
        False,
    )


def test_a_turn_from_a_menu_is_narrated_even_if_another_has_followed(server, passes):
    reply = commit(event("go", by="ann", into="cellar"))
    commit(event("announce", text="A gong."))
    passes(everyone=True).narrate_menu_turn("ann", reply, "Go")
    assert narration("ann") == narration("bo") == ["The evening goes on.", None]


def test_nobody_agrees_to_anything_unless_the_frontend_says_so(server, passes, pages):
    server.settles(turn(event("consent", by="ann")), turn())
    passes().hear("ann", "Hm.")
    assert (sent(), server.told()["message"]) == ([], "The player was asked, and said no.")


@pytest.mark.parametrize(
    ("text", "whole"),
    [
        ("It is 3.5 miles. To Dr. O. Ve", "It is 3.5 miles."),
        ('"Go!" she says.', '"Go!"'),
        ("他说：“走吧。”她", "他说：“走吧。”"),
        ("他说：“走吧。", ""),
    ],
)
def test_a_sentence_is_whole_once_the_next_has_begun(text, whole):
    assert whole_sentences(text) == whole


def test_the_terminal_wraps_pieces_as_one_text(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "24")
    terminal = Terminal()
    for piece in ("Rain falls.", " The cook bows low.", "\n\n雨停了。", "厨子低头行了一个礼。", None):
        terminal.story_piece(piece)
    lines = [line.strip() for line in capsys.readouterr().out.splitlines()]
    assert lines == ["", "Rain falls. The cook", "bows low.", "", "雨停了。厨子低头行了", "一个礼。", ""]
