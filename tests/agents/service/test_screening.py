"""Screening catches a secret's words in any script, and passes what anyone might say or the reader has read."""

import itertools
import re
from collections import Counter
from pathlib import Path

import pytest

from benchmarks.screening import verdicts
from lorelaw import LorelawError, Service
from lorelaw.agents.service.secrets.quotation import beyond_chance, quotations
from lorelaw.agents.service.secrets.wording import Wording, spelling

RULES = """game g version "1"
viewer P plays if self.pc
public kind P { public alias: Text  public pc: Bool = false  guarded real: Text = "" visible if viewer == self }
kind Item visible if self.found { public name: Text  found: Bool = false }
public kind Sign { public text: Text }
guarded state plot: Text = "" visible if not viewer.pc
guarded state crime: Text = ""
state motive: Text = ""
event say(text: Text) by gm { reveal text to everyone }
event say_both(one: Text, other: Text) by gm { reveal one to everyone  reveal other to everyone }
event whisper(to: P, text: Text) by gm { reveal text to to }
event guess(text: Text) by player { reveal text to everyone }
"""
PLOT = "Although he smiles at everyone, the harbourmaster drowned his brother in the lock."


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    folder = tmp_path_factory.mktemp("screening")
    (folder / "g.law").write_text(RULES)
    with Service(folder) as service:
        yield service, str(folder / "g.law")


class Scene:
    _ids = itertools.count()

    def __init__(self, host, real="Orlo Venn", sign="Welcome.", **state):
        people = {"me": {"alias": "Me", "pc": True}, "cook": {"alias": "The Cook", "real": real}}
        entities = {"P": people, "Item": {"relic": {"name": "The Plumb"}}, "Sign": {"board": {"text": sign}}}
        self.service, game = host
        self.session = self.service.new(game=game, world={"entities": entities, "state": state}, unproved=True)[
            "session"
        ]
        self.revision = 0

    def kinds(self, text, **fields):
        return [it["kind"] for it in self.service.screen(session=self.session, text=text, **fields)["findings"]]

    def accepts(self, name="say", narration=None, **args):
        request = {"session": self.session, "request_id": str(next(self._ids)), "revision": self.revision}
        try:
            reply = self.service.commit(request, events=[{"event": name, **args}], narration=narration)
        except LorelawError as error:
            if error.code != "SECRET_IN_TEXT":
                raise
            return False
        self.revision = reply["revision"]
        return True


def test_the_error_rates_on_the_lines_that_it_was_tuned_with(tmp_path):
    count = Counter((it.leaks, it.flagged) for it in verdicts("tuning", tmp_path))
    assert count.total() >= 300
    assert count[False, True] < 0.01 * (count[False, True] + count[False, False])
    assert count[True, True] > 0.95 * (count[True, True] + count[True, False])


@pytest.mark.parametrize(
    ("secret", "text"),
    [
        ("Theresa", "There's a light."),
        ("ハン", "パンを食べる。"),
        ("कमल", "वह कोमल है"),
        ("민수", "국민수첩을 펼친다"),
        ("Not again.", "She ties the knot again."),
        ("No.", "No."),
        ("好。", "今晚天气很好。"),
    ],
)
def test_a_commit_passes_what_only_looks_like_a_secret(host, secret, text):
    assert Scene(host, real=secret).accepts(text=text)


@pytest.mark.parametrize(
    ("secret", "text"),
    [("김민수", "김민수가 왔다"), ("ليلى", "جاء مع وليلى"), ("สมชาย", "เขาชื่อสมชายครับ"), ("🦊", "A 🦊!")],
)
def test_a_name_is_found_among_particles_and_without_spaces(host, secret, text):
    assert not Scene(host, real=secret).accepts(text=text)


def test_the_manuals_examples():
    page = (Path(__file__).parents[3] / "docs" / "protocol.md").read_text(encoding="utf-8")
    rows = page.partition("| With this secret")[2].partition("\n\n")[0].splitlines()[2:]
    assert len(rows) == 5
    for row in rows:
        (secret,), refused, passed = (re.findall("`(.*?)`", cell) for cell in row.split("|")[1:4])
        assert [text for text in refused + passed if quotations(Wording(secret), Wording(text))] == refused


def test_a_commit_refuses_a_near_match_but_only_for_a_player(host):
    scene, clause = Scene(host, crime=PLOT), "The harbourmaster drowned his own brother."
    assert not scene.accepts(text=clause)
    assert not scene.accepts(text="Rain.", narration=clause)
    assert not scene.accepts(text="Rain.", narration="Old Venn nods.")
    assert scene.accepts("whisper", to="cook", text=clause)


def test_a_secret_split_over_two_sentences_is_caught_with_the_second(host):
    scene, first = Scene(host, plot="Pell hid the ledger in the bell tower."), "Pell hid it."
    assert scene.kinds(first) == scene.kinds("The ledger is in the tower.") == []
    assert scene.kinds(f"{first} The ledger is in the tower.") == ["secret"]


def test_what_the_reader_sees_is_not_flagged(host):
    assert Scene(host).kinds("You need the Plumb.") == ["hidden_text"]
    assert Scene(host, sign="Find out where the Plumb lies.").kinds("You need the Plumb.") == []


def test_a_name_on_a_list_may_be_read_out_but_not_given_to_its_bearer(host):
    scene = Scene(host, sign="Lost at sea: Ida Marsh, Orlo Venn.")
    assert scene.accepts(text="The last name is Orlo Venn.")
    assert not scene.accepts(text="The cook is Orlo Venn.")


def test_texts_of_one_turn_do_not_excuse_each_other(host):
    assert not Scene(host).accepts("say_both", one="He is Orlo Venn.", other="Yes, Orlo Venn.")


def test_a_guess_lets_narration_repeat_the_guess_and_no_more(host):
    scene, guess = (
        Scene(host, plot="Pell robbed the widow's fund and forged the bishop's seal."),
        "Pell robbed the widow's fund!",
    )
    assert scene.kinds(f"You shout that {guess}") == ["secret"]
    assert scene.kinds(f"You shout that {guess}", known=guess) == []
    assert scene.kinds("Pell robbed the widow's fund and forged the bishop's seal.", known=guess) == ["secret"]
    assert scene.kinds("Venn?", known="Is it Venn?") == []
    assert scene.kinds("Orlo?", known="Is it Venn?") == ["part_of_name"]


def test_a_players_guess_does_not_let_the_game_master_confirm_it(host):
    scene = Scene(host)
    assert scene.accepts("guess", text="Is he Orlo Venn?", **{"as": "me"})
    assert not scene.accepts(text="Yes, Orlo Venn.")


@pytest.mark.parametrize("text", ["Ｏrlo Vénn’s_2", "ｶﾞｲ・ㇰ々〇", "İı ß ǅ ſ й ё", "क़मल ั ก่ 한 ﷺ", "\u0301a\u200b½"])
def test_the_index_and_the_matcher_spell_alike(text):
    assert Wording(text).spelling == spelling(text)


def test_among_many_secrets_a_passage_must_be_longer():
    (passage,) = quotations(
        Wording("The quartermaster sold oxygen tanks to pirates and smugglers"), Wording("sold oxygen tanks")
    )
    assert [beyond_chance(passage, count) for count in (10, 10_000)] == [True, False]


def test_stored_narration_may_not_copy_a_hidden_text_that_is_not_guarded(host):
    scene = Scene(host, motive="to steal the ledger")
    assert not scene.accepts(text="Rain.", narration="He asks whether anyone means to steal the ledger.")
    assert scene.accepts(text="Rain.", narration="He asks about the ledger, and about the Plumb.")


def test_a_title_gives_away_the_name_that_it_is_joined_to(host):
    scene = Scene(host, real="千手观音柳如烟")
    assert scene.kinds("去问千手观音。") == scene.kinds("柳如烟来了。") == ["part_of_name"]
    assert scene.kinds("柳树下有一缕烟。") == []
