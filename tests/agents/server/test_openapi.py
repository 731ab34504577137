"""/openapi.json describes every route, and schemathesis finds no request that breaks the description or the server."""

import os
from collections import Counter

import pytest
from hypothesis import HealthCheck, Phase, given, seed, settings

from lorelaw.agents.server import routes
from tests.agents.server.support import HOST

EXAMPLES = int(os.environ.get("LORELAW_FUZZ_SERVER", "0"))
"""How many valid and how many invalid requests go to each route, in each role."""


@pytest.fixture(scope="module")
def described(site):
    return site.send("/openapi.json", token=None, method="GET").json()


def test_every_route_is_described_with_a_typed_reply(site, described):
    served = {(method.lower(), it.path) for it in site.app.routes for method in getattr(it, "methods", ())}
    listed = {(method, path) for path, operations in described["paths"].items() for method in operations}
    unlisted = {("get", "/"), ("get", "/table"), ("get", "/openapi.json"), ("post", routes.TABLE_PATH + "/{command}")}
    assert served ^ listed == unlisted
    reply = described["paths"]["/api/tables"]["post"]["responses"]["200"]["content"]["application/json"]["schema"]
    data = described["components"]["schemas"][reply["properties"]["data"]["$ref"].rpartition("/")[2]]
    assert {"table", "seats", "gm", "spectator"} <= set(data["required"])


@pytest.mark.skipif(not EXAMPLES, reason="set LORELAW_FUZZ_SERVER to a number of requests, such as 10")
def test_schemathesis_finds_no_failure(site, described):
    import schemathesis  # It takes seconds to import.

    answered = Counter()
    for operation in (it.ok() for it in schemathesis.openapi.from_dict(described).get_all_operations()):
        name, security = operation.definition.raw["operationId"], operation.definition.raw["security"]
        for seat in () if name == "stream" else ("ann", "gm") if {"seat": []} in security else (None,):
            table = site.table(game_master="nobody" if name == "choose" else "person")
            table.play("ann", "shout")
            for mode in schemathesis.GenerationMode:
                if mode.is_positive or operation.body:
                    answered += fuzz(operation, table, table.tokens[seat] if seat else HOST, mode)
    print(dict(answered))
    assert min(answered[200], answered[400]) > 10 * EXAMPLES


def fuzz(operation, table, token, mode):
    from schemathesis.checks import not_a_server_error
    from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

    sent = []

    @seed(1)
    @settings(
        max_examples=EXAMPLES,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],
    )
    @given(
        operation.as_strategy(mode, path_parameters={"table": table.id}, headers={"Authorization": f"Bearer {token}"})
    )
    def send(case):
        if isinstance(case.body, dict) and case.path == "/api/tables":
            case.body["game"] = "whispers"
        case.headers = {"Authorization": f"Bearer {token}"}
        checks = [not_a_server_error, status_code_conformance, response_schema_conformance]
        sent.append(case.call_and_validate(base_url=table.site.url, checks=checks, timeout=300).status_code)

    send()
    return Counter(sent)
