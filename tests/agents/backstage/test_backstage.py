"""The director and the showrunner, each in a real process."""

import json
import shlex
import sys

import pytest

from lorelaw import Service
from lorelaw.agents.backstage import director, processes
from lorelaw.agents.backstage.processes import Outcome, Worker
from lorelaw.agents.play import llm_turn
from lorelaw.contracts.host_config import Audit
from tests.agents.service.support import event, lorelaw, ok
from tests.agents.support import commit, play, secrets_in, sent, turn, world

MOVE = event("offscreen", who="cook", sign="A door bangs.")
SOUND = {name: {"ok": True, "note": "Fine."} for name in Audit.model_fields}


def shell(script):
    return shlex.join(["sh", "-c", script])


def saying(answer):
    return shell(f"printf %s {shlex.quote(answer if isinstance(answer, str) else json.dumps(answer))}")


def duty():
    return world()["state"]["duty"]


@pytest.fixture
def at_once(monkeypatch):
    """The worker is a real process still, but nothing is started just to watch over it."""
    monkeypatch.setattr(processes, "detach", lambda store, *run: processes.supervise(*run))


def test_a_run_is_pending_then_lands_as_ordinary_events(tmp_path):
    commit(minutes=300)
    gate, handed = tmp_path / "gate", tmp_path / "handed"
    answer = shlex.quote(json.dumps({"events": [MOVE], "summary": "The cook slips out."}))
    worker = shell(f"cat > {handed}; until [ -e {gate} ]; do sleep 0.05; done; echo {answer}")
    started = ok("director", "s1", "--worker", worker, "--timeout", 60)
    run = started["run"]
    assert (started["status"], world()["entities"]["Run"]) == ("pending", {run: {"unread": True}})
    assert ok("harvest", "s1", run)["status"] == "pending"
    assert ok("director", "s1", "--worker", worker)["run"] == run

    gate.touch()
    landed = ok("harvest", "s1", run, "--wait", 60)
    assert (landed["status"], landed["context"]["recent"][-1]["summary"]) == ("landed", "The cook slips out.")
    assert ok("harvest", "s1", run)["status"] == "read"
    assert (sent(), duty(), world()["state"]["clock"]) == (["run_begun", "run_read", "offscreen"], False, 302)
    assert ok("replay", "s1")["matches"]
    request = json.loads(handed.read_text())
    assert list(request) == ["instructions", "material", "schema"]
    assert "offscreen(who: Person, sign: Text)" in request["instructions"]
    assert "dance(" not in json.dumps(request)


FAILURES = [
    ("timeout", shell("sleep 30"), [""]),
    ("crashed", shell("echo Orlo Venn; echo Orlo Venn >&2; exit 3"), [""]),
    ("no_output", shell("echo"), [""]),
    ("bad_output", shell("yes Orlo Venn"), [""]),
    ("bad_output", shell(r"printf '\377'"), [""]),
    ("bad_output", saying("Orlo Venn did it."), [""]),
    ("bad_output", saying('{"Orlo Venn": 1, "Orlo Venn": 2}'), ["?"]),
    ("bad_output", saying({"events": []}), ["events"]),
    ("bad_output", saying({"events": [MOVE], "Orlo Venn": {"duty": False}}), ["?"]),
    ("bad_output", saying({"events": [MOVE], "minutes": 600}), ["?"]),
    ("bad_output", saying({"events": [MOVE, event("dance", who="ann")]}), ["events[1].event"]),
    ("bad_output", saying({"events": [{"event": ["Orlo Venn"]}]}), ["events[0].event"]),
    ("bad_output", saying({"events": [{**MOVE, "sign": 3, "Orlo.Venn": 1}]}), ["events[0].?", "events[0].sign"]),
    ("refused", saying({"events": [MOVE, {**MOVE, "who": "ann", "sign": "zebra"}]}), ["events[1]"]),
    ("refused", saying({"events": [{**MOVE, "who": "zebra"}]}), ["events[0].who"]),
    ("refused", saying({"events": [{**MOVE, "sign": "A plan to poison the toll collector."}]}), ["events[0].sign"]),
]


@pytest.mark.parametrize(("reason", "worker", "paths"), FAILURES)
@pytest.mark.usefixtures("at_once")
def test_a_failure_names_paths_quotes_nothing_and_clears_no_duty(reason, worker, paths):
    commit(minutes=300)
    run = ok("director", "s1", "--worker", worker, "--timeout", 0.2 if reason == "timeout" else 30)["run"]
    failed = lorelaw("harvest", "s1", run)
    assert (failed.status, failed.code, failed.error["reason"], failed.paths) == (1, "WORKER_FAILED", reason, paths)
    assert (secrets_in(failed.text), "zebra" in failed.text) == ([], False)
    assert (duty(), sent()) == (True, ["run_begun", "run_failed"])
    assert lorelaw("harvest", "s1", run).error == failed.error


@pytest.mark.parametrize("command", ["director", "showrunner"])
def test_a_worker_that_cannot_start(command):
    assert lorelaw(command, "s1", "--worker", "no-such-worker").error["reason"] == "not_started"
    assert lorelaw(command, "s1").code == lorelaw(command, "s1", "--worker", "'open").code == "INVALID_INPUT"
    assert sent() == []


def test_a_run_whose_watcher_died_or_whose_record_is_gone(home, monkeypatch):
    monkeypatch.setattr(processes, "detach", lambda *arguments: None)
    monkeypatch.setattr(director, "_GRACE", 0)
    run = ok("director", "s1", "--worker", "true", "--timeout", 0.01)["run"]
    assert lorelaw("harvest", "s1", run, "--wait", 30).error["reason"] == "timeout"
    run = ok("director", "s1", "--worker", "true")["run"]
    with Service() as service:
        service.archive("s1").put_document(f"{run}/{processes.JOB}", None, shared=True)
    assert lorelaw("harvest", "s1", run).error["reason"] == "lost"
    assert lorelaw("harvest", "s1", "../../elsewhere").code == "NOT_FOUND"


def test_an_outcome_that_release_0_1_0_wrote_to_a_file_is_read(home, monkeypatch):
    monkeypatch.setattr(processes, "detach", lambda *arguments: None)
    run = ok("director", "s1", "--worker", "true")["run"]
    (folder := home / "backstage" / run).mkdir(parents=True)
    (folder / "outcome.json").write_text('{"output": "", "failure": "crashed"}')
    assert lorelaw("harvest", "s1", run).error["reason"] == "crashed"


def test_a_run_on_postgres_is_stored_there_and_its_worker_is_not_told_the_url(database_url, monkeypatch):
    file = ok("export", "s1")["file"]
    monkeypatch.setenv("LORELAW_DATABASE", database_url)
    ok("import", file, "--unproved")
    commit(minutes=300)
    answer = shlex.quote(json.dumps({"events": [MOVE], "summary": "The cook slips out."}))
    run = ok("director", "s1", "--worker", shell(f'[ -z "$LORELAW_DATABASE" ] && echo {answer}'))["run"]
    assert ok("harvest", "s1", run, "--wait", 60)["status"] == "landed"


def test_a_worker_has_no_way_to_write():
    request = json.dumps({"session": "s1", "request_id": "x", "revision": 0, "events": [event("gamble")]})
    outcome = processes.run(Worker((sys.executable, "-m", "lorelaw", "commit", "--input", "-"), 60), request)
    assert (outcome, sent()) == (Outcome(failure="crashed"), [])
    assert (
        processes.run(Worker(("sh", "-c", 'ls "$LORELAW_HOME"; echo $LORELAW_ROLE'), 60), "").output
        == "narrator:nobody"
    )


@pytest.mark.parametrize("role", ["player:ann", "narrator:ann"])
def test_players_and_narrators_have_no_workers(role):
    for words in (
        ["director", "s1", "--worker", "true"],
        ["showrunner", "s1", "--worker", "true"],
        ["harvest", "s1", "r"],
    ):
        assert lorelaw(*words, role=role).code == "FORBIDDEN"


def test_the_showrunner_looks_things_up_then_reports(tmp_path):
    commit(summary="Nothing stirs.")
    before, handed = ok("view", "s1"), tmp_path / "handed"
    findings = {**SOUND, "world_motion": {"ok": False, "note": "Turn 1: nothing moves."}}
    first, second = (shlex.quote(json.dumps(it)) for it in ({"lookup": ["mill brige"]}, findings))
    worker = shell(f"if [ -e {handed} ]; then echo {second}; else echo {first}; fi; cat > {handed}")
    report = ok("showrunner", "s1", "--worker", worker)
    assert (report["passed"], report["findings"]) == (False, findings)
    material = json.loads(handed.read_text())["material"]
    assert (material["looked_up"]["mill brige"][0]["id"], material["lately"][0]["summary"]) == (
        "cipher",
        "Nothing stirs.",
    )
    assert ok("view", "s1") == before
    assert ok("showrunner", "s1", "--worker", saying(SOUND))["passed"]


@pytest.mark.parametrize(
    ("answer", "paths"),
    [
        ({**SOUND, "hooks": {"ok": "Orlo Venn", "note": "x"}}, ["hooks.ok"]),
        ({"passed": True}, ["drift", "hooks", "npc_autonomy", "world_motion", "?"]),
        ({**SOUND, "events": [MOVE]}, ["?"]),
        ({"lookup": ["Orlo Venn"]}, ["lookup"]),
        ({"lookup": "Orlo Venn"}, ["lookup"]),
    ],
)
def test_a_bad_audit_is_no_pass(answer, paths):
    failed = lorelaw("showrunner", "s1", "--worker", saying(answer))
    assert (failed.data, failed.error["reason"], failed.paths, secrets_in(failed.text)) == (
        None,
        "bad_output",
        paths,
        [],
    )


@pytest.mark.usefixtures("at_once")
def test_play_runs_both_with_its_model(server, monkeypatch, home):
    monkeypatch.setattr(llm_turn, "_AUDIT_EVERY", 3)
    monkeypatch.setenv("LORELAW_API_KEY", "the-key")
    server.settles(turn(minutes=400), turn(), turn())
    server.scripts["director"] = [{"events": [MOVE], "summary": "Orlo Venn slips out."}]
    server.scripts["showrunner"] = [{**SOUND, "drift": {"ok": False, "note": "Orlo Venn is idle."}}]
    shown = play("I sleep.", "I wake.", "I listen.", server=server, options=["--backstage"])
    assert (sent(), duty()) == (["run_begun", "run_read", "offscreen"], False)
    assert "A door bangs." in shown
    assert server.material("settlement")["notes"] == ["drift: Orlo Venn is idle."]
    assert secrets_in(shown + server.all_of("render")) == []
    assert {headers["Authorization"] for headers in server.headers} == {"Bearer the-key"}
    with Service() as service:
        run = next(it["events"][0]["run"] for it in service.log(session="s1")["entries"] if "kind" in it)
        assert b"the-key" not in service.archive("s1").document(f"{run}/{processes.JOB}", shared=True)


@pytest.mark.usefixtures("at_once")
def test_the_standard_pack_declares_its_director(tmp_path):
    (tmp_path / "g.law").write_text('game g version "1"\nuse std.backstage\n')
    people = {name: {"name": name.title(), "age": 30, "gender": "female", "place": "quay"} for name in ("lin", "mira")}
    people["lin"]["is_player"] = True
    begun = {"world": {"entities": {"Place": {"quay": {"name": "Quay"}}, "Person": people}}}
    session = ok("new", tmp_path / "g.law", "--unproved", body=begun)["session"]
    commit(session=session, minutes=600)
    move = event("offscreen", place="quay", who="mira", cause="She sold it.", consequence="It is gone.", sign="A gap.")
    for answer, cleared in (("nonsense", False), ({"events": [move]}, True)):
        run = ok("director", session, "--worker", saying(answer))["run"]
        assert (lorelaw("harvest", session, run).status == 0) == cleared == (world(session)["state"]["duty"] == "clear")
