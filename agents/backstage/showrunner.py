"""`showrunner`: a synchronous audit of the story, which changes nothing."""

import time
from collections.abc import Mapping

from lorelaw.agents.backstage import processes
from lorelaw.agents.backstage.failures import answer_of, blamed, failure
from lorelaw.agents.backstage.processes import Worker
from lorelaw.agents.host.history_summary import digest
from lorelaw.agents.host.llm_client import as_json
from lorelaw.agents.host.session_client import SessionClient
from lorelaw.agents.prompts.catalogue import record, text
from lorelaw.agents.service.service import Reply
from lorelaw.agents.service.sessions.cache import Data
from lorelaw.contracts.host_config import Audit, Finding, Lookups
from lorelaw.contracts.validation import parse

_NAME = "showrunner"
_MOST_LOOKUPS = 3
_FIELDS = {*Audit.model_fields, *Finding.model_fields, *Lookups.model_fields}


def audit(client: SessionClient, worker: Worker) -> Reply:
    """Runs the audit. A worker is stateless, so if it asks for look-ups it is started again with their results."""
    log, deadline = client.ask("log"), time.monotonic() + worker.timeout
    past = [(entry["turn"], _parts(entry)) for entry in log["entries"] if "kind" not in entry]
    material: Data = {"context": client.projection(lean=worker.lean), **digest(past)}
    found: Reply = {}
    for left in range(_MOST_LOOKUPS, -1, -1):
        request: Data = {
            "instructions": client.prompts.text(_NAME, setting_bytes=worker.setting_bytes),
            "material": {**material, "looked_up": found, "lookups_left": left},
            "schema": _schema(may_look=left > 0),
        }
        outcome = processes.run(Worker(worker.command, deadline - time.monotonic()), as_json(request))
        answer = answer_of(_NAME, outcome)
        with blamed(_NAME, _FIELDS):
            if not (isinstance(answer, Mapping) and answer.get("lookup")):
                findings = parse(Audit, answer).model_dump()
                heading = {key: log[key] for key in ("session", "revision", "turn")}
                return {**heading, "passed": all(it["ok"] for it in findings.values()), "findings": findings}
            queries = parse(Lookups, {"lookup": answer["lookup"]}).lookup
        found |= client.look_up(queries)
    raise failure(_NAME, "bad_output", ["lookup"])


def _parts(entry: Reply) -> dict[str, str]:
    return {"summary": entry.get("summary", ""), "events": as_json(entry.get("events", []))}


def _schema(*, may_look: bool) -> Data:
    finding = record({"ok": {"type": "boolean"}, "note": {**text(400), "minLength": 1}}, ["ok", "note"])
    findings: Data = dict.fromkeys(Audit.model_fields, finding)
    if not may_look:
        return record(findings, list(findings))
    lookups = record({"lookup": {"type": "array", "items": text(100), "minItems": 1, "maxItems": 4}}, ["lookup"])
    return {"type": "object", "anyOf": [record(findings, list(findings)), lookups]}
