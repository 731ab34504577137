"""Exports and imports: no state gets in around the rules."""

import hashlib
import json
import random
import shutil
from pathlib import Path

import pytest

from lorelaw import compile_game
from lorelaw.contracts.bundle import encode
from tests.agents.service.support import INN, Table, event, lorelaw, ok

FIXTURES = Path(__file__).parents[2] / "fixtures" / "formats"
PAY = event("pay", who="cook", amount=3)


@pytest.fixture
def exported(table, tmp_path):
    table.play(PAY, event("gamble"), summary="晚饭")
    table.play(event("pause", "ann"))
    return Path(table.ask("export", "-o", tmp_path / "night.json")["file"])


def resealed(file, edit):
    """Edits an export as someone would who knows how its checksum is made."""
    whole = json.loads(file.read_bytes())
    edit(whole["content"])
    compact = {"separators": (",", ":"), "ensure_ascii": False}
    whole["sha256"] = hashlib.sha256(json.dumps(whole["content"], **compact).encode()).hexdigest()
    file.write_bytes(json.dumps(whole, **compact).encode())
    return lorelaw("import", file, "--unproved")


def test_an_import_elsewhere_plays_on_with_the_same_dice(table, exported, tmp_path, monkeypatch):
    expected = table.view(), table.ask("log")["entries"], table.play(event("gamble"))["turns"]
    monkeypatch.setenv("LORELAW_HOME", str(tmp_path / "elsewhere"))
    copy = Table(ok("import", exported, "--unproved"))
    assert (copy.view(), copy.ask("log")["entries"], copy.play(event("gamble"))["turns"]) == expected


def test_an_old_export_does_not_lift_a_later_pause(table, exported):
    table.play(event("pause", "bo"))
    reply = ok("import", exported, "--unproved")
    copy = Table(reply)
    assert reply["reapplied"] == [event("pause", "bo")]
    assert copy.view() == table.view()
    copy.play(event("resume", "ann"))
    again = Table(ok("import", copy.ask("export")["file"], "--unproved"))
    again.ask("replay")
    assert again.view()["state"]["paused_by"] == [["bo"]]


def test_a_pause_in_an_import_holds_for_the_next_import_and_for_older_saves(table, exported, tmp_path, monkeypatch):
    table.ask("save", "early")
    Table(ok("import", exported, "--unproved")).play(event("pause", "bo"))
    assert ok("load", "early")["reapplied"] == [event("pause", "bo")]
    monkeypatch.setenv("LORELAW_HOME", str(tmp_path / "elsewhere"))
    copy = Table(ok("import", exported, "--unproved"))
    copy.play(event("draw_line", "ann", words="No spiders."))
    assert Table(ok("import", exported, "--unproved")).view() == copy.view()


def test_a_session_that_comes_home_brings_its_pauses_to_older_saves(table, exported, home, tmp_path, monkeypatch):
    table.ask("save", "early")
    monkeypatch.setenv("LORELAW_HOME", str(tmp_path / "elsewhere"))
    copy = Table(ok("import", exported, "--unproved"))
    copy.play(event("pause", "bo"))
    copy.ask("export", exported)
    monkeypatch.setenv("LORELAW_HOME", str(home))
    assert ok("import", exported, "--unproved")["reapplied"] == []
    assert ok("load", "early")["reapplied"] == [event("pause", "bo")]


def test_when_both_copies_were_played_on_nothing_is_lifted(table, exported, home, tmp_path, monkeypatch):
    table.play(event("draw_line", "ann", words="No spiders."))
    table.play(event("resume", "bo"))
    monkeypatch.setenv("LORELAW_HOME", str(tmp_path / "elsewhere"))
    copy = Table(ok("import", exported, "--unproved"))
    copy.play(event("draw_line", "ann", words="No heights."))
    copy.play(event("pause", "bo"))
    copy.ask("export", exported)
    monkeypatch.setenv("LORELAW_HOME", str(home))
    merged = Table(reply := ok("import", exported, "--unproved"))
    assert [skipped["event"] for skipped in reply["skipped"]] == [event("resume", "bo")]
    assert merged.state("paused_by") == [["ann"], ["bo"]]
    assert {line["words"] for line in merged.view()["entities"]["Boundary"].values()} == {"No spiders.", "No heights."}
    assert Table(ok("import", merged.ask("export")["file"], "--unproved")).view() == merged.view()
    merged.play(event("draw_line", "bo", words="No wasps."))
    assert Table(ok("import", exported, "--unproved")).view() == merged.view()


def test_a_pause_that_was_lifted_elsewhere_is_not_the_one_sent_here(table, exported, home, tmp_path, monkeypatch):
    monkeypatch.setenv("LORELAW_HOME", str(tmp_path / "elsewhere"))
    copy = Table(ok("import", exported, "--unproved"))
    copy.play(event("pause", "bo"))
    copy.play(event("resume", "bo"))
    copy.ask("export", exported)
    monkeypatch.setenv("LORELAW_HOME", str(home))
    table.play(event("pause", "bo"))
    table.ask("save", "paused")
    for again in (ok("import", exported, "--unproved"), ok("load", "paused")):
        assert Table(again).state("paused_by") == [["ann"], ["bo"]]


def test_any_changed_byte_is_refused(exported):
    sound, chance = exported.read_bytes(), random.Random(0)
    spots = [*range(0, 130, 3), *chance.sample(range(len(sound)), 20), len(sound) - 1]
    changed = [sound[:at] + bytes([sound[at] ^ 1 << chance.randrange(7)]) + sound[at + 1 :] for at in spots]
    for data in (*changed, sound + b"\n", sound[:-1], b"\xef\xbb\xbf" + sound, b"", b"[" * 100_000):
        exported.write_bytes(data)
        assert lorelaw("import", exported, "--unproved").status == 2
    assert len(ok("sessions")["sessions"]) == 1


@pytest.mark.parametrize(
    ("version", "code"),
    [
        (b"", "INVALID_INPUT"),
        (b'"format_version":"1",', "INVALID_INPUT"),
        (b'"format_version":true,', "INVALID_INPUT"),
        (b'"format_version":3,', "UNSUPPORTED_VERSION"),
    ],
)
def test_a_missing_ill_typed_or_unknown_version_is_named(exported, version, code):
    exported.write_bytes(exported.read_bytes().replace(b'"format_version":2,', version, 1))
    reply = lorelaw("import", exported)
    assert (reply.code, reply.paths) == (code, ["format_version"])


@pytest.mark.parametrize(
    ("edit", "code"),
    [
        (lambda it: None, None),
        (lambda it: it["start"]["entities"]["Person"]["ann"].update(age=17), "INVARIANT_VIOLATION"),
        (lambda it: it["log"][0]["proposal"]["events"][0].update(amount=50), "NO_MONEY"),
        (lambda it: it["log"][0].update(rolls=[1]), "INVALID_INPUT"),
        (lambda it: it["log"][0].update(kind="meta"), "INVALID_INPUT"),
        (lambda it: it["log"].append(it["log"][1]), "INVALID_INPUT"),
        (lambda it: it["log"].append({"kind": "migration", "revision": 9}), "INVALID_INPUT"),
        (lambda it: it.update(state={}), "INVALID_INPUT"),
        (lambda it: it.update(metas=[]), "INVALID_INPUT"),
        (lambda it: it["log"][0].update(meta=0), "INVALID_INPUT"),
    ],
)
def test_a_forged_export_is_judged_by_the_rules_before_anything_is_written(exported, edit, code):
    assert resealed(exported, edit).code == code
    assert len(ok("sessions")["sessions"]) == (1 if code else 2)


def test_an_exports_rules_are_compiled_again_from_their_sources(exported):
    def soften(content):
        assert '"code":"NO_MONEY"' in content["games"][0]
        content["games"][0] = content["games"][0].replace('"code":"NO_MONEY"', '"code":"FORGED"')

    assert Table(resealed(exported, soften).data).attempt({**PAY, "amount": 50}).code == "NO_MONEY"


def test_an_export_replaces_only_an_export(table, exported, home):
    table.ask("export", "-o", exported)
    assert lorelaw("export", table.session, "-o", home / "lorelaw.db").paths == ["output"]
    assert lorelaw("export", table.session, "-o", home / "no" / "folder").code == "STORAGE_FAILED"


def test_an_export_to_a_folder_goes_into_it(table, tmp_path):
    for folder in (tmp_path, f"{tmp_path}/new/"):
        assert Path(table.ask("export", folder)["file"]).parent == Path(folder)
    assert lorelaw("export", table.session, "-o", "-").paths == ["output"]


def test_the_files_of_format_version_1_still_play(home):
    shutil.copy(FIXTURES / "store-1.db", home / "lorelaw.db")
    tables = [Table(ok("context", "s1")), Table(ok("load", "supper"))]
    tables.append(Table(ok("import", FIXTURES / "export-1.json", "--unproved")))
    for table in tables:
        assert table.ask("replay")["matches"]
        assert (table.person("cook")["coins"], table.state("paused_by")) == (7, [["ann"]])
        assert table.play(event("pray", "ann"))["turns"][0]["told"][0]["value"] == 448685
    for table in tables[0], tables[2]:
        assert table.ask("log")["entries"][2]["summary"] == "晚饭"
        assert table.state("locked") is False
    assert tables[0].attempt(PAY, event("gamble"), request_id="first").data["revision"] == 1


def test_only_proved_rules_start_import_or_take_over_a_session(tmp_path):
    rules = tmp_path / "count.law"
    sound = """game count version "1"
        state a: Int = 0
        state b: Int = 0
        initially zero: a == 0 and b == 0
        event up() by gm { a += b  b += 1 }
        invariant safe: a >= 0
        """
    rules.write_text(sound.replace("b += 1", "b -= 1"))
    reply = lorelaw("new", rules)
    assert (reply.status, reply.code) == (1, "UNPROVED")
    assert lorelaw("import", Table.new(rules, world={}).ask("export")["file"]).code == "UNPROVED"
    (broken := tmp_path / "broken.law").write_text(rules.read_text())
    rules.write_text(sound)
    table = Table(ok("new", rules))
    assert lorelaw("migrate", table.session, broken).code == "UNPROVED"
    rules.write_text(sound.replace('"1"', '"2"') + 'migrate "1" -> "2" { fill b = -1 }')
    assert lorelaw("migrate", table.session, rules).code == "INVARIANT_VIOLATION", "only an inferred helper forbids it"


def test_a_compiled_bundle_is_a_game(tmp_path):
    (bundle := tmp_path / "inn.json").write_bytes(encode(compile_game(INN)))
    assert Table.new(bundle).view() == Table.new().view()
