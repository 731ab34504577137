"""/openapi.json describes every route, and schemathesis finds no request that breaks the description or the server."""

import os
import re

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from lorelaw.agents.server import routes
from tests.agents.server.support import HOST

EXAMPLES = int(os.environ.get("LORELAW_FUZZ_SERVER", "0"))
"""For each route and role. Without it, a few requests go to a few routes."""
QUICK = {"commit", "say", "propose", "save"}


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


def test_schemathesis_finds_no_failure(site, described):
    schema, tried = schemathesis.openapi.from_dict(described), 0
    for operation in (it.ok() for it in schema.get_all_operations()):
        name, security = operation.definition.raw["operationId"], operation.definition.raw["security"]
        if name == "stream" or not (EXAMPLES or name in QUICK):
            continue
        for seat in ("ann", "gm") if {"seat": []} in security else (None,):
            table = site.table(game_master="nobody" if name == "choose" else "person")
            table.play("ann", "shout")
            for mode in schemathesis.GenerationMode if EXAMPLES else [schemathesis.GenerationMode.POSITIVE]:
                tried += fuzz(operation, table, table.tokens[seat] if seat else HOST, mode)
    assert tried >= 2 * len(QUICK)


def fuzz(operation, table, token, mode):
    sent = []

    @seed(1)
    @settings(max_examples=EXAMPLES or 4, deadline=None, database=None, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
    @given(operation.as_strategy(mode, path_parameters={"table": table.id}, headers={"Authorization": f"Bearer {token}"}))
    def send(case):
        if isinstance(case.body, dict) and re.fullmatch("/api/tables", case.path):
            case.body["game"] = "whispers"
        case.headers = {"Authorization": f"Bearer {token}"}
        checks = [not_a_server_error, status_code_conformance, response_schema_conformance]
        sent.append(case.call_and_validate(base_url=table.site.url, checks=checks).status_code)

    send()
    return len(sent)
