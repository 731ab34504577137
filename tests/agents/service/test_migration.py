"""`migrate`: what is carried over, what is reported, and what is refused."""

import pytest

from tests.agents.service.support import INN, Table, event, lorelaw, ok

FIRST = """game farm version "1"
enum Crop { oats, rye, tares }
public kind Field { public crop: Crop = Crop.oats  public acres: Int = 1  public name: Text = "" }
public kind Crow { public bold: Bool = false }
public state stock(crop: Crop): Int = 0
public state year: Int = 0
event sow(field: Field, crop: Crop) by gm { field.crop = crop  stock(crop) += 1  year += 1 }
"""
THIRD = """game farm version "3"
enum Crop { oats, barley }
public kind Plot { public crop: Crop = Crop.oats  public size: Int = 5  public rent: Int  public wet: Bool = true }
public state stock(crop: Crop): Int = 0
public state year: Int = 0
event rest() by gm { year += 1 }
migrate "1" -> "2" { rename Field -> Plot  rename Crop.rye -> Crop.barley  drop Crop.tares }
migrate "2" -> "3" { rename Plot.acres -> Plot.size  drop Crow  fill Plot.rent = self.size * 10 }
"""


@pytest.fixture
def farm(tmp_path):
    """A session of the first version, and a function that moves it to the rules given."""
    rules = tmp_path / "farm.law"
    rules.write_text(FIRST)
    table = Table.new(rules, world={"entities": {"Field": {"east": {"acres": 2}, "west": {}}, "Crow": {"jack": {}}}})
    table.play(event("sow", field="east", crop="rye"), event("sow", field="west", crop="tares"))

    def migrate(text, *options):
        rules.write_text(text)
        return lorelaw("migrate", table.session, rules, *options)

    return table, migrate


def test_a_migration_follows_the_chain_and_reports_what_it_drops(farm, tmp_path):
    table, migrate = farm
    before = table.view()
    assert migrate(THIRD, "--dry-run").data["migrated"] is False
    assert table.view() == before
    data = migrate(THIRD).data
    assert table.view() == {
        "entities": {
            "Plot": {
                "east": {"crop": "barley", "size": 2, "rent": 20, "wet": True},
                "west": {"crop": "oats", "size": 1, "rent": 10, "wet": True},
            }
        },
        "state": {"stock": [["barley", 1]], "year": 2},
    }
    assert {it["name"]: it["values"] for it in data["dropped"]} == {
        "Crop.tares": 2,
        "Crow": 1,
        "Crow.bold": 1,
        "Plot.name": 2,
    }
    assert data["added"] == ["Plot.rent", "Plot.wet"]
    assert Table(ok("load", data["backup"])).view() == before

    table = Table(data)
    assert table.undo().code == "NOT_FOUND"
    table.play(event("rest"))
    assert [entry.get("kind") for entry in table.ask("log")["entries"]] == [None, "migration", None]
    copy = Table(ok("import", table.ask("export")["file"], "--unproved"))
    assert copy.ask("replay")["state_sha256"] == table.ask("replay")["state_sha256"]


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("event rest", "invariant big: all(p in Plot: p.size > 1)\nevent rest", "INVARIANT_VIOLATION"),
        ("size: Int = 5", "size: Int in 2..9 = 5", "INVARIANT_VIOLATION"),
        ("fill Plot.rent = self.size * 10", "", "INVALID_RULES"),
        ("self.size * 10", "self.rent + 1", "INVALID_RULES"),
        ("drop Crop.tares", "", "INVALID_RULES"),
        ("stock(crop: Crop): Int = 0", "stock(crop: Crop): Int = 1", "INVALID_RULES"),
        ("stock(crop: Crop): Int = 0", "stock(crop: Crop): Bool = false", "INVALID_RULES"),
        ('"1" -> "2"', '"1.5" -> "2"', "UNSUPPORTED_VERSION"),
        ("game farm", "game ranch", "INVALID_INPUT"),
    ],
)
def test_a_migration_that_fails_changes_nothing(farm, old, new, code):
    table, migrate = farm
    before = table.ask("view")
    assert old in THIRD
    assert migrate(THIRD.replace(old, new)).code == code
    assert (table.ask("view"), ok("saves")["saves"]) == (before, [])


def test_a_migration_does_not_lose_a_pause_by_oversight(table, tmp_path):
    table.play(event("pause", "ann"))
    renamed = (INN / "game.law").read_text().replace("paused_by", "halted").replace('version "1"', 'version "2"')
    (rules := tmp_path / "inn.law").write_text(renamed + 'migrate "1" -> "2" { }')
    assert lorelaw("migrate", table.session, rules).paths == ["paused_by"]
    rules.write_text(renamed + 'migrate "1" -> "2" { rename paused_by -> halted }')
    table.ask("migrate", rules)
    assert table.state("halted") == [["ann"]]


def migrating(tmp_path, before, after, changes="", world=None, sent=()):
    """A session of `before` that has been sent some events, and the answer to moving it to `after`."""
    rules = tmp_path / "small.law"
    rules.write_text(f'game small version "1"\n{before}')
    table = Table.new(rules, world=world or {})
    for each in sent:
        table.play(each, request_id=each["event"])
    rules.write_text(f'game small version "2"\n{after}\nmigrate "1" -> "2" {{ {changes} }}')
    reply = lorelaw("migrate", table.session, rules)
    return Table(reply.data) if reply.data else table, reply


TWO = "state a: Int = 1  state b: Int = 2"
KINDS = "kind A { n: Int = 0 }  kind B { n: Int = 9 }"
FILLED = {"entities": {"A": {"x": {"n": 4}}, "B": {"y": {"n": 7}}}}


@pytest.mark.parametrize(
    ("before", "after", "changes", "expected"),
    [
        (TWO, TWO, "rename a -> b  rename b -> a", {"a": 2, "b": 1}),
        (TWO, "state b: Int = 0  state c: Int = 0", "rename a -> b  rename b -> c", {"b": 1, "c": 2}),
        (TWO, "state b: Int = 0", "rename a -> b  drop b", {"b": 1}),
        (KINDS, "kind B { n: Int = 0 }", "rename A -> B", {"B": {"x": {"n": 4}, "y": {"n": 7}}}),
        (KINDS, KINDS, "rename A -> B  rename B -> A", {"A": {"y": {"n": 7}}, "B": {"x": {"n": 4}}}),
        (KINDS, "kind C { m: Int = 0 }", "drop B  rename A -> C  rename A.n -> C.m", {"C": {"x": {"m": 4}}}),
        (KINDS, "kind C { m: Int = 0 }", "drop B  rename A -> C  rename C.n -> C.m", {"C": {"x": {"m": 4}}}),
        (
            "enum E { p, q }  state a: E = p",
            "enum E { p, q }  state a: E = p",
            "rename E.p -> E.q  rename E.q -> E.p",
            {"a": "q"},
        ),
    ],
)
def test_the_renames_of_a_step_happen_at_once(tmp_path, before, after, changes, expected):
    table, _ = migrating(tmp_path, before, after, changes, FILLED if before == KINDS else None)
    assert table.view()["entities"] | table.view()["state"] == expected
    assert table.ask("replay")["matches"]


ROWS = "enum E { p, q }  state t(e: E): Int = 0"


@pytest.mark.parametrize(
    ("before", "after", "changes", "world", "said"),
    [
        (TWO, "state b: Int = 0", "rename a -> b", None, "two values"),
        (TWO, "state b: Int = 0  state coins: Int = 0", "rename aa -> coins", None, "Did you mean `a`?"),
        ('state a: Int = 1  state b: Text = ""', "state b: Int = 0", "rename a -> b", None, "differ in type"),
        (KINDS, "kind B { n: Int = 0 }", "rename A -> B", {"entities": {"A": {"x": {}}, "B": {"x": {}}}}, "both have"),
        (ROWS, ROWS, "rename E.p -> E.q", {"state": {"t": [["p", 1], ["q", 2]]}}, "two values"),
        ("kind A {}  state t(a: A): Int = 5", "kind A { n: Int = 0 }", "rename t -> A.n", None, "default"),
    ],
)
def test_a_rename_that_would_lose_a_value_is_refused(tmp_path, before, after, changes, world, said):
    _, reply = migrating(tmp_path, before, after, changes, world)
    assert reply.code == "INVALID_RULES"
    assert said in reply.text


def test_a_rename_of_nothing_is_not_reported_as_made(tmp_path):
    assert migrating(tmp_path, "state b: Int = 2", TWO, "rename z -> a")[1].data["renamed"] == []


ANN = {"entities": {"P": {"ann": {}}}}
STOP = event("stop", "ann")
PAUSING = (
    "viewer P  public kind P { paused: Bool = false }  meta unblockable event stop() by player { actor.paused = true }"
)
DRAWING = "viewer P  public kind P {}  kind Line {}  meta event stop() by player { let line = new Line {} }"


@pytest.mark.parametrize(
    ("before", "after", "changes", "mended"),
    [
        (
            PAUSING,
            PAUSING.replace("P", "Q").replace("paused", "halted"),
            "rename P -> Q",
            "rename P.paused -> Q.halted",
        ),
        (DRAWING, DRAWING.replace("Line", "Limit"), "", "rename Line -> Limit"),
        (DRAWING, "viewer P  public kind P {}", "", "drop Line"),
    ],
)
def test_what_a_meta_event_wrote_goes_only_where_the_designer_says(tmp_path, before, after, changes, mended):
    assert "A meta event writes" in migrating(tmp_path, before, after, changes, ANN, [STOP])[1].text
    assert migrating(tmp_path, before, after, f"{changes} {mended}", ANN, [STOP])[1].data["migrated"]


def test_a_new_parameter_spoils_neither_a_retry_nor_the_backup(tmp_path):
    before = PAUSING + "  state n: Int = 0  event tick() by gm { n += 1 }"
    after = before.replace("stop()", 'stop(why: Text = "")').replace("tick()", "tick(times: Int = 1)")
    table, reply = migrating(tmp_path, before, after, world=ANN, sent=[event("tick")])
    assert table.attempt(event("tick"), request_id="tick").data["revision"] == 1
    table.play(STOP)
    assert Table(ok("load", reply.data["backup"])).view()["entities"]["P"]["ann"]["paused"]
