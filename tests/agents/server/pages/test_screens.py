"""What the pages are sent."""

import pytest
from pydantic import TypeAdapter

from lorelaw.agents.server.screens.formats import Screen
from lorelaw.compiler.sources import bundled_games
from tests.agents.server.pages.phone import LONG


def choice(screen, name):
    return next((it for it in screen["choices"] if it["id"] == name), None)


def values(question):
    return [option["value"] for option in question["options"]]


def dealt(site):
    table = site.table("tall_catch", game_master="nobody")
    table.play("dunn", "begin")
    (mover,) = table.ok("public", "page")["to_move"]
    return table, mover


def test_a_hand_is_one_fact_and_only_its_cards_are_offered(site):
    table, mover = dealt(site)
    screen = TypeAdapter(Screen).validate_python(table.ok(mover, "page"))
    held = {it["fish"] for it in table.ok(mover, "view")["view"]["entities"]["Card"].values()}
    (hand,) = (it for it in screen["facts"] if it["section"] == "own" and it["label"])
    assert (hand["label"], {it.split()[0] for it in hand["items"]}) == ("In your hand", held)
    assert set(values(choice(screen, "boast")["questions"][0])) == held
    assert [table.ok(seat, "page")["to_move"] for seat in table.tokens] == [[mover]] * len(table.tokens)


def test_no_other_seat_can_tell_which_card_was_laid(site):
    seen = []
    for position in (0, -1):
        table, mover = dealt(site)
        cards = values(choice(table.ok(mover, "page"), "boast")["questions"][0])
        table.ok(mover, "choose", choice="boast", answers={"card": cards[position], "claim": "eel"})
        replies = {seat: [table.ok(seat, "page"), table.ok(seat, "page-lookup")] for seat in table.tokens}
        seen.append({seat: str(it).replace(table.id, "") for seat, it in replies.items()})
    assert {seat for seat in seen[0] if seen[0][seat] != seen[1][seat]} == {mover, "gm"}


def test_only_the_game_master_sees_as_another(site):
    table, mover = dealt(site)
    borrowed = table.ok("gm", "page", **{"as": mover})
    assert borrowed.pop("lately") == table.ok(mover, "log")["entries"][-1]["receipt"]
    assert borrowed == table.ok(mover, "page")
    other = next(it for it in table.data["seats"] if it != mover)
    assert [table.error(seat, "page", **{"as": mover})["code"] for seat in (other, "public")] == ["FORBIDDEN"] * 2


def test_a_private_turn_changes_no_other_screen(site):
    table = site.table()
    before = {seat: table.ok(seat, "page") for seat in table.tokens}
    table.play("ann", "whisper", to="bob", words="under the clock")
    assert {seat for seat in before if table.ok(seat, "page") != before[seat]} == {"ann", "bob", "gm"}


def test_an_answer_narrows_only_the_later_questions(site):
    table = site.table("sunken_vault", world="tithe_house")

    def options(everything=False, **answers):
        reply = table.ok("gm", "page-form", choice="tell", answers=answers, everything=everything)
        return {it["name"]: values(it) for it in reply["questions"]}

    whole, narrowed = options(), options(teller="sedge")
    assert narrowed["teller"] == whole["teller"]
    assert set(narrowed["listener"]) < set(whole["listener"])
    for odd in ("nobody", ["bram"], {"a": 1}, 7, None):
        assert options(teller=odd) == whole
    assert set(options(everything=True)["teller"]) > set(whole["teller"])
    assert table.error("bram", "page-form", choice="tell")["code"] == "NOT_FOUND"


def test_consent_is_a_question_until_it_is_given_or_declined(site):
    table = site.table("harbour_nights", world="lantern_quay", opening="first_pot")

    def asked():
        found = choice(table.ok("you", "page"), "consent")
        return found and (found["group"], found["declined_by"], found["agreed"])

    assert asked() is None
    table.play("gm", "propose_intimacy", between=["you", "cen"])
    assert asked() == ("consent", "withdraw", False)
    assert "remind" in {it["section"] for it in table.ok("gm", "page")["facts"]}
    table.ok("you", "choose", choice="consent")
    assert asked() == ("consent", "withdraw", True)
    table.ok("you", "choose", choice="withdraw")
    assert asked() is None


def test_a_search_gives_in_words_only_what_the_seat_sees(site):
    table = site.table("sunken_vault", world="tithe_house")
    found = {seat: str(table.ok(seat, "page-lookup", query="Neve")) for seat in ("gm", "neve", "bram", "public")}
    assert [seat for seat in found if "sworn to ruin" in found[seat]] == ["gm", "neve"]
    assert "Neve Tarrow" in found["bram"]


def test_a_game_with_no_status_lines_or_chinese_still_has_a_screen(site):
    table = site.table()
    seat = next(iter(table.data["seats"]))
    assert table.ok(seat, "page", language="fr") == table.ok(seat, "page")
    assert table.ok(seat, "page", language="zh")["facts"]
    assert table.ok(seat, "page")["table"]["title"] == "Whispers"


@LONG
@pytest.mark.parametrize("game", bundled_games())
def test_every_seat_of_every_game_has_a_screen_in_chinese(site, game):
    table = site.table(game, language="zh")
    for seat in (next(iter(table.data["seats"])), "gm", "public"):
        screen = TypeAdapter(Screen).validate_python(table.ok(seat, "page"))
        assert screen["footer"].endswith("回合")
        assert [it["label"] for it in screen["choices"] if it["label"].isascii() and seat != "gm"] == []
