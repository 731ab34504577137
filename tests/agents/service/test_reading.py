"""Context, status, look-ups, the screening of text, and languages."""

import json
import shutil

import pytest

from lorelaw import Service
from lorelaw.agents.service.commands.schema import FORMATS
from lorelaw.contracts.errors import CODES
from tests.agents.service.support import INN, Table, event, lorelaw, ok

DISGUISES = [
    "It is Orlo Venn.",
    "ORLO VENN",
    "orlovenn",
    "Ｏｒｌｏ　Ｖｅｎｎ",
    "O r l o\nV-e-n-n",
    "Or\u200blo Vénn",
    "他叫Orlo Venn啊",
    "她是沈 清·荷。",
]


def found(table, text, *words):
    return [(it["kind"], it["found"]) for it in table.ask("screen", *words, body={"text": text})["findings"]]


def test_a_brief_context(table, snapshot):
    table.play(event("pay", who="cook", amount=10), minutes=250, summary="The cook pays his debts.")
    table.play(event("pause", "bo"))
    assert table.ask("context") == snapshot


@pytest.mark.parametrize("role", ["host", "player:ann"])
def test_a_context_keeps_to_its_budget_and_says_what_it_left_out(table, role):
    long = "很长的话\u202e" * 100
    for batch in range(4):
        arrivals = [event("arrive", who=f"客人{batch}-{n}", name=long[: n * 9 + 1], place="cellar") for n in range(80)]
        notes = [event("write", what=f'"{batch}-{n}', text=long, to=["ann"]) for n in range(20)]
        table.play(*arrivals, *notes, *(event("pay", who=it["who"], amount=10) for it in arrivals), summary=long)
    for depth, budget in (("brief", 4000), ("full", 24000)):
        reply = lorelaw("context", table.session, "--depth", depth, role=role)
        assert budget / 8 < len(json.dumps(json.loads(reply.text), ensure_ascii=False).encode()) <= budget
        listed = sum(map(len, reply.data["ids"].values()))
        assert listed + reply.data["left_out"].get("ids", 0) == 405 + 2 * (role == "host")
    if role == "host":
        brief = table.ask("context")
        assert brief["brief"][0] == "The mood is calm.", "a line of a higher priority is dropped last"
        assert "客人3-79" in brief["ids"]["Person"], "what play was lately about is listed"


def test_a_long_line_is_cut_and_keeps_no_other_out(table):
    table.play(event("arrive", who="cy", name="夜" * 400, place="cellar"), event("pay", who="cy", amount=10))
    table.play(summary="Short.")
    context = table.play(summary="夜" * 400)["context"]
    assert [line[:2] for line in context["reminders"]] == ["夜夜"]
    assert [told["summary"][:2] for told in context["recent"]] == ["Sh", "夜夜"]


def test_the_last_summary_outlasts_a_crowded_brief(table):
    table.play(*(event("arrive", who=f"guest{n}", name="A guest with a long name", place="cellar") for n in range(150)))
    table.play(*(event("pay", who=f"guest{n}", amount=10) for n in range(150)))
    assert len(table.play(summary="So it went. " * 30)["context"]["recent"]) == 1


def test_command_lines_that_a_model_would_guess(table):
    assert table.ask("lookup", "mill", "bridge") == table.ask("lookup", "mill bridge")
    assert ok("commit", table.session, body={"request_id": "a", "revision": 0, "events": []})["turn"] == 1
    assert ok("schema", "commit") == ok("schema", "--format", "commit")
    assert ok("--json", "sessions") == ok("sessions")
    assert lorelaw("save", table.session, "a", "--slot", "b").code == "INVALID_INPUT"
    assert "from 1" in lorelaw("log", table.session, "--page", 0).text


def test_a_translation_words_what_comes_into_sight_from_the_view_alone(tmp_path):
    game = shutil.copytree(INN, tmp_path / "inn")
    (game / "translations/en.yaml").write_text('Person appears: "{self} enters {place}, wanting {motive}."')
    table = Table.new(game)
    table.play(event("arrive", who="cy", name="Cy", place="cellar"), event("scheme", who="cy", motive="gold"))
    (entry,) = table.ask("log", "--as", "ann")["entries"]
    assert entry["receipt"][0] == "Cy enters Cellar, wanting someone or something unseen."


def test_every_id_that_an_event_needs_can_be_found(table):
    ids = table.ask("context")["ids"]
    assert ids == {kind: list(entities) for kind, entities in table.view()["entities"].items()}
    assert [it["id"] for it in table.ask("lookup", "--kind", "Person")["results"]] == ids["Person"]


def test_the_template_needs_only_its_events(table):
    assert table.send({**table.ask("context")["template"], "events": [event("gamble")]}).data["revision"] == 1


def test_a_reply_is_the_callers_to_change(table):
    with Service() as service:
        first = service.context(session=table.session, depth="full")
        expected = json.loads(json.dumps(first))
        for value in first.values():
            if isinstance(value, list | dict):
                value.clear()
        assert service.context(session=table.session, depth="full") == expected


def test_status_is_for_the_player_in_three_depths():
    table = Table.new(world="night")
    brief, detail, debug = (table.ask("status", "--depth", level) for level in ("brief", "detail", "debug"))
    assert (brief["as"], brief["lines"]) == ("ann", ["You have 10 coins."])
    assert brief["footer"] == "Minute 0 · Taproom · Turn 0"
    assert {"— You —", "True name: Annika Sorrel", "You have 10 coins."} < set(detail["lines"])
    assert {"true name: Annika Sorrel", "Person: Ann, The Cook"} < set(debug["lines"])
    assert debug["debug"]["view"] == table.view("ann")


def test_refusals_receipts_status_and_the_footer_come_in_chinese():
    table = Table.new(world="night", language="zh-CN", mode="guest")
    assert table.attempt(event("pay", who="cook", amount=50)).error["message"] == "厨子付不起 50 文。"
    assert table.attempt(event("pay", who="cook", amount=50), language="en").error["message"] == "厨子 cannot pay 50."
    missing = table.attempt(event("pay", who="cok", amount=1))
    assert (missing.error["message"], "`cook`" in missing.hints) == ("找不到所指的对象。", True)
    data = table.play(event("go", "ann", into="cellar"), event("brawl"), event("pay", who="cook", amount=1))
    assert data["receipt"] == ["Ann · 位置：大堂 → 地窖", "气氛：平静 → 紧张"]
    assert data["footer"] == "第 1 分钟 · 地窖 · 第 1 回合"
    assert data["context"]["brief"][0] == "气氛：紧张。"
    assert table.ask("status")["lines"] == ["你有 10 文钱。"]
    assert table.ask("guide")["lines"][0] == "点些吃的，听听动静。"


def test_with_several_players_the_hosts_receipt_holds_only_what_all_may_know(table):
    assert table.play(event("pay", who="ann", amount=1), event("pray", "ann"))["receipt"] == ["clock: 0 → 1"]
    assert "Ann · coins: 10 → 9" in table.ask("log", "--as", "ann")["entries"][0]["receipt"]


def test_a_receipt_gives_told_text_as_it_stands_and_says_what_a_number_is():
    told, rolled, *_ = Table.new(world="night").play(
        event("whisper", to="ann", text="It rains."), event("pray", "ann")
    )["receipt"]
    assert (told, rolled.rstrip("0123456789")) == ("It rains.", "You learn: die: ")


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("cok", "The Cook"),
        ("CELLRA", "Cellar"),
        ("turnpkie", "The Toll Road"),
        ("收费古到", "The Toll Road"),
        ("马车", "The Toll Road"),
    ],
)
def test_lookup_forgives_typos_in_any_script(table, query, name):
    assert table.ask("lookup", query, role="narrator:ann")["results"][0]["name"] == name


def test_lookup_and_recall_obey_visibility(table):
    def names(query, who):
        return {it["name"] for it in table.ask("lookup", query, "--as", who)["results"]}

    assert names("tunnel", "gm") == {"The Smugglers' Tunnel"}
    assert names("tunnel", "ann") == names("lodger", "ann") == names("Venn", "ann") == set()
    table.play(event("unmask", who="cook"), summary="The apothecary is found out.")
    table.play(event("whisper", to="bo", text="Beware the soup."))
    assert names("Venn", "ann") == {"The Cook", "The Venn Family"}
    turns = {
        (query, who): [it["turn"] for it in table.ask("recall", query, "--as", who)["results"]]
        for query in ("apothecry", "soup")
        for who in ("gm", "bo", "ann")
    }
    assert {key: it for key, it in turns.items() if it} == {
        ("apothecry", "gm"): [1],
        ("soup", "gm"): [2],
        ("soup", "bo"): [2],
    }


@pytest.mark.parametrize("text", DISGUISES)
def test_a_guarded_secret_is_caught_however_it_is_written(table, text):
    reply = table.attempt(event("write", what="note", text=text, to=["ann"]))
    assert (reply.status, reply.code, reply.paths) == (1, "SECRET_IN_TEXT", ["events[0].text"])
    assert [kind for kind, _ in found(table, text)] == ["secret"]


@pytest.mark.parametrize(
    "sent",
    [
        event("whisper", to="bo", text="Orlo Venn"),
        event("arrive", who="orlo_venn", name="A stranger", place="cellar"),
        event("arrive", who="cy", name="Cy Tarn", true_name="Cy Tarn", place="cellar"),
        event("write", what="note", text="Ask Al.", to=["ann"]),
    ],
)
def test_a_secret_cannot_travel_as_a_reveal_an_id_or_a_name(table, sent):
    assert table.attempt(sent).code == "SECRET_IN_TEXT"


def test_text_that_would_show_no_secret_passes(table):
    table.play(event("scheme", who="spy", motive="to expose Orlo Venn"), summary="The cook is Orlo Venn.")
    table.play(event("write", what="own", text="You are Orlo Venn.", to=["cook"]))
    table.play(event("write", what="menu", text="Also ale.", to=["ann"]))
    table.play(event("unmask", who="cook"), event("write", what="news", text="Orlo Venn!", to=["ann"]))


PASSING_ON = """
event hand(what: Note, to: Person) by gm { uncover Note  holds(to, what) = true }
event read_out(what: Note, to: Person) by gm { reveal what.text to to }
event copy(what: Note, to: Person) by gm { uncover Note.text  to.name = what.text }
event post(what: Note) by gm { reveal what.text to everyone  what.text = "" }
event snatch() by player { uncover Note  for n in Note { holds(actor, n) = true } }
"""


@pytest.fixture
def noted(tmp_path):
    """A session in which the cook holds a note with his own true name."""
    (rules := tmp_path / "inn.law").write_text((INN / "game.law").read_text() + PASSING_ON)
    table = Table.new(rules, world=Table.new().view())
    table.play(event("write", what="own", text="You are Orlo Venn.", to=["cook"]))
    return table


@pytest.mark.parametrize("how", ["hand", "read_out", "copy"])
def test_text_that_was_safe_when_written_cannot_be_passed_on_later(noted, how):
    sent = event(how, what="own", to="ann")
    noted.ask("save", "noted")
    for table in (noted, Table(ok("load", "noted")), Table(ok("import", noted.ask("export")["file"], "--unproved"))):
        reply = table.attempt(event("brawl"), sent)
        assert (reply.code, reply.paths) == ("SECRET_IN_TEXT", ["events[1]"])
        assert "contains `cook.true_name`" in reply.error["message"]
    noted.play(event("unmask", who="cook"), sent)


def test_neither_clearing_a_text_nor_writing_it_before_the_secret_hides_it(noted):
    assert noted.attempt(event("post", what="own")).code == "SECRET_IN_TEXT"
    noted.play(event("write", what="early", text="Dob is Edwin Marsh."))
    noted.play(event("arrive", who="dob", name="Dob", true_name="Edwin Marsh", place="cellar"))
    assert noted.attempt(event("hand", what="early", to="ann")).code == "SECRET_IN_TEXT"


def test_an_id_that_was_safe_when_given_cannot_be_shown_later(noted):
    noted.play(event("write", what="on_orlo_venn", text="A blank page."))
    assert "the id" in noted.attempt(event("hand", what="on_orlo_venn", to="ann")).error["message"]


def test_a_text_of_the_worlds_may_tell_a_secret(noted, tmp_path):
    table = Table.new(tmp_path / "inn.law", world=noted.view())
    table.play(event("hand", what="own", to="ann"))


def test_a_copy_in_another_guarded_place_does_not_make_a_secret_known():
    table = Table(ok("new", "relic_war", "--seed", 1))
    ((_, _, name),) = (row for row in table.state("secret") if row[:2] == ["ferrywoman", "true_name"])
    assert table.attempt(event("establish", fact="f", text=name, is_public=True)).code == "SECRET_IN_TEXT"
    table.play(event("establish", fact="f", text=name), event("establish", fact="g", text="Pell took the money"))
    assert table.attempt(event("discover", who="you", fact="f", how="A ticket.")).code == "SECRET_IN_TEXT"
    table.play(event("establish", fact="h", text="Pell took the money and ran."))
    table.play(event("discover", who="you", fact="h", how="Gossip."))


def test_an_old_text_is_still_judged_when_its_place_is_renamed(noted, tmp_path):
    rules = tmp_path / "inn.law"
    renamed = rules.read_text().replace("Note", "Letter").replace('version "1"', 'version "2"')
    rules.write_text(renamed + 'migrate "1" -> "2" { rename Note -> Letter }')
    table = Table(noted.ask("migrate", rules))
    assert table.attempt(event("hand", what="own", to="ann")).code == "SECRET_IN_TEXT"


def test_old_text_blocks_no_player_and_nothing_that_it_has_already_shown(noted):
    noted.play(event("snatch", "ann"))
    noted.play(event("hand", what="cipher", to="bo"), event("read_out", what="own", to="ann"))
    noted.play(event("jot", "bo", text="Is he Orlo Venn?"))
    (guess,) = (key for key in noted.view()["entities"]["Note"] if key.startswith("note_"))
    noted.play(event("hand", what=guess, to="spy"))


def test_a_default_can_be_a_secret_until_the_rules_tell_it(tmp_path):
    more = """guarded state password: Text = "swordfish"
        extend kind Place { guarded old_name: Text = "Gallows End" }
        event confide(to: Person) by gm { reveal password to to }"""
    (rules := tmp_path / "inn.law").write_text((INN / "game.law").read_text() + more)
    table = Table.new(rules, world=Table.new().view())
    for text in ("swordfish", "Gallows End"):
        assert table.attempt(event("whisper", to="ann", text=text)).code == "SECRET_IN_TEXT"
        assert [kind for kind, _ in found(table, text)] == ["secret"]
    to_ann, to_bo = (event("whisper", to=who, text="Say swordfish.") for who in ("ann", "bo"))
    table.play(event("confide", to="ann"), to_ann)
    table.play(to_ann)
    assert table.attempt(to_bo).code == "SECRET_IN_TEXT"
    assert table.ask("screen", "--as", "ann", body={"text": "swordfish"})["clean"]
    table.undo(), table.undo()
    assert table.attempt(to_ann).code == "SECRET_IN_TEXT"


def test_a_reveal_that_only_consults_a_secret_excuses_no_text(tmp_path):
    more = 'event judge(who: Person, text: Text) by gm { reveal if who.true_name == "" then "" else text to everyone }'
    (rules := tmp_path / "inn.law").write_text((INN / "game.law").read_text() + more)
    table = Table.new(rules, world=Table.new().view())
    assert table.attempt(event("judge", who="cook", text="No, he is Orlo Venn.")).code == "SECRET_IN_TEXT"


def test_a_receipt_names_a_whole_expression_and_a_reaction_can_lift_an_obstacle(tmp_path):
    more = """event count(who: Person) by gm { reveal who.coins - who.age to everyone }
        event see_omen() by gm { require omen > 0 else TOO_SOON "Not yet." }"""
    (rules := tmp_path / "inn.law").write_text((INN / "game.law").read_text() + more)
    reply = Table.new(rules, world=Table.new().view()).play(event("count", who="cook"), minutes=299)
    assert reply["receipt"][0].startswith("You learn: who.coins - who.age: ")
    assert "see_omen()" in reply["context"]["events"], "the next turn's start brings the dawn"


def test_a_secret_is_found_in_a_script_without_spaces(table):
    table.play(event("arrive", who="cy", name="Cy", true_name="สมชาย", place="cellar"))
    assert table.attempt(event("whisper", to="ann", text="เขาชื่อสมชายครับ")).code == "SECRET_IN_TEXT"


def test_a_players_text_is_never_screened(table):
    for role in ("player:ann", "host"):
        table.play(event("jot", "ann", text="Is he Orlo Venn?"), role=role)
        table.play(event("draw_line", "ann", words="Orlo Venn"), role=role)


def test_screen_reports_secrets_strangers_and_machinery():
    table = Table.new(world="night", npc_gender="male", seed=3)
    lodger = table.person("spy")["name"]
    table.play(event("arrive", who="toll_man", name="Petra Lark", place="cellar"))
    clean = "Annika Sorrel, the cook, and Petra Lark walk to the cellar. Mood: calm. The clock strikes (pause). Pay up."
    assert found(table, clean) == found(table, "陆云雀走进地窖。") == []
    assert found(table, "Wilma Stroud and 苏晚晴 wave.") == [
        ("not_introduced", "Wilma Stroud"),
        ("not_introduced", "苏晚晴"),
    ]
    assert found(table, f"{lodger} means to poison the toll collector.") == [
        ("hidden_text", "spy.name"),
        ("hidden_text", "cook.motive"),
    ]
    assert found(table, "toll_man gets NO_MONEY，于是is_player变了; `cook` has coins=3.") == [
        *(("id", "toll_man"), ("code", "NO_MONEY"), ("field", "is_player"), ("id", "cook"), ("field", "coins"))
    ]
    assert found(table, "Old Venn nods at Sorrel by the Cellar.") == [("part_of_name", "cook.true_name")]
    assert found(table, "Annika Sorrel", "--as", "cook") == [("secret", "ann.true_name")]


def test_schema_describes_the_events_that_a_role_may_send(table, snapshot):
    assert table.ask("schema", "--events", "arrive", "--events", "lift") == snapshot
    assert list(table.ask("schema", role="admin")["events"]) == ["mask_again"]
    assert "`arrive`" in lorelaw("schema", table.session, "--events", "arive").hints


def test_every_format_has_a_json_schema(table):
    for name in FORMATS:
        assert ok("schema", "--format", name)["schema"].keys() & {"properties", "$ref", "anyOf"}
    assert found(table, " ".join(CODES)) == [("code", code) for code in CODES]


def test_doctor_names_a_folder_for_input_and_says_what_is_wrong(table, home, monkeypatch):
    (rules := home / "small.law").write_text('game small version "1"')
    monkeypatch.setattr("lorelaw.agents.service.commands.doctor.bundled_games", lambda: [str(rules)])
    data = ok("doctor")
    assert [check["check"] for check in data["checks"]] == ["python", "write", "store", f"game:{rules}"]
    assert data["input_folder"] == str(home / "input")
    assert list((home / "input").iterdir()) == []
    file = home / "lorelaw.db"
    file.write_bytes(file.read_bytes().replace(b'"kind":"start"', b'"kind":"stark"'))
    reply = lorelaw("doctor")
    assert (reply.status, reply.paths) == (3, ["store"])
    assert "`export`" in reply.hints
