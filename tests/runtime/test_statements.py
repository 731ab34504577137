import re

from tests.runtime.game import Game, error_of, event

PURSES = "kind Purse { coins: Int = 0 }  state gave(a: Purse, b: Purse): Int = 0  state n: Int = 0\n"
WORLD = {"entities": {"Purse": {"c": {"coins": 3}, "a": {"coins": 1}, "b": {"coins": 2}}}}


def purses(body, params="", **args):
    game = Game(f"{PURSES} event go({params}) by gm {{ {body} }}", WORLD)
    return game, game.send("go", **args).steps[0]


def coins(game):
    return [game.get("Purse.coins", purse) for purse in "abc"]


def test_statements_run_in_order():
    game, step = purses("n = 2  let twice = n * 2  n += twice  n -= 1")
    assert game.get("n") == 5
    assert [change[:4] for change in step.changes] == [("n", (), 0, 5)]


def test_a_write_that_is_undone_is_no_change():
    assert purses("n = 2  n = 0")[1].changes == ()


def test_an_event_is_all_or_nothing():
    game = Game(PURSES + 'event go() by gm { n = 7  require n < 5 else TOO_MANY "{n} is {n > 5}." }')
    before = game.state
    error = error_of(game.send, "go")
    assert (error.code, error.message, error.details[0].path) == ("TOO_MANY", "7 is true.", "events[0]")
    assert game.state is before
    assert game.get("n") == 0


def test_a_refusal_exits_with_1_whatever_its_code():
    game = Game(PURSES + 'event go() by gm { require n > 0 else INTERNAL_ERROR "No." }')
    assert error_of(game.send, "go").exit_status == 1


def test_reads_in_a_loop_see_the_state_before_it():
    game, _ = purses("for p in Purse { p.coins = sum(q in Purse where q != p: q.coins) }")
    assert coins(game) == [5, 4, 3]


def test_an_inner_loop_reads_the_state_before_the_outermost():
    game, _ = purses("for p in Purse { p.coins = 9  for q in Purse { gave(p, q) = q.coins } }")
    assert game.get("gave", "c", "a") == 1


def test_each_statement_runs_for_all_bindings_and_the_later_write_wins():
    game, _ = purses("for p in Purse, q in Purse where p.coins < 3 { gave(p, q) = 1  gave(q, p) = 2 }")
    assert [game.get("gave", *pair) for pair in ("ab", "ba", "ac", "ca", "cc")] == [2, 2, 1, 2, 0]


def test_the_first_binding_that_fails_gives_the_message():
    assert error_of(purses, 'for p in Purse { require p.coins < 2 else RICH "{p}" }').message == "b"


def test_an_earlier_require_in_a_loop_fails_first():
    body = 'for p in Purse { require p.coins != 3 else FIRST "{p}"  require p.coins != 1 else SECOND "{p}" }'
    assert error_of(purses, body).code == "FIRST"


def test_a_roll_is_drawn_per_binding_in_order_of_id():
    game = Game(PURSES + "event go(s: set of Purse) by gm { for p in s { let d = roll 1..6  p.coins = d } }", WORLD)
    played = game.turn(event("go", s=["c", "a"]), rolls=[4, 6])
    assert coins(game) == [4, 2, 6]
    assert [rolled.draw.binding for rolled in played.steps[0].rolls] == [("a",), ("c",)]


BIRTHS = """
kind Pet { name: Text  tame: Bool = false }
state likes(a: Pet, b: Pet): Int = 3
state before: Int = 0  state was_tame: Bool = true  state was_called: Text = ""
event adopt(pet: new Pet, name: Text) by gm { create pet { name: name, tame: true }  pet.name = "Rex" }
extend event adopt { before = old(count(p in Pet))  was_tame = old(pet.tame)  was_called = old(pet.name) }
event stray() by gm { let pet = new Pet { name: "?" } }
"""


def test_old_gives_a_new_entity_its_defaults_or_else_its_first_values_and_skips_it_in_quantifiers():
    game = Game(BIRTHS)
    step = game.send("adopt", pet="p", name="Tiny").steps[0]
    assert step.created == (("Pet", "p"),)
    assert (game.get("before"), game.get("was_tame"), game.get("was_called")) == (0, False, "Tiny")
    assert (game.get("Pet.name", "p"), game.get("likes", "p", "p")) == ("Rex", 3)


def test_spawned_ids_depend_on_the_seed_and_tell_no_count():
    def strays(seed):
        game = Game(BIRTHS, seed=seed)
        return [game.send("stray").steps[0].created[0][1] for _ in range(12)]

    ids = strays(1)
    assert all(re.fullmatch("pet_[0-9a-f]{8}", id_) for id_ in ids)
    assert ids == strays(1) != sorted(ids)
    assert len({*ids, *strays(2)}) == 24


def test_a_spawned_id_that_is_taken_is_skipped():
    ((_, taken),) = Game(BIRTHS).send("stray").steps[0].created
    game = Game(BIRTHS, {"entities": {"Pet": {taken: {"name": "First"}}}})
    game.send("stray")
    assert len(game.state.ids("Pet")) == 2
    assert game.get("Pet.name", taken) == "First"


def test_on_change_runs_before_claims_are_judged():
    game = Game(
        """state a: Int = 0  state b: Int = 0  state jump: Int = 0
        event go() by gm { a += 2 }
        on change { b = a  jump = a - old(a) }
        invariant same: a == b"""
    )
    game.send("go")
    assert (game.get("b"), game.get("jump")) == (2, 2)
