"""Schemathesis against the real API: no 500, and no reply outside the OpenAPI schema."""

import copy
import re
import uuid

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from cardsite.lobby import games
from cardsite.lobby.play import actions
from tests.cardsite.api_scenes import SCENES, Stage
from tests.cardsite.test_api import OPERATIONS, example_body, query_of

EXAMPLES = 5
GAMES = [name for name in games.registered if name != "matchsticks"]
CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]


@pytest.fixture(scope="module")
def document(site):
    return site.http.get("/api/v1/openapi.json").json()


@pytest.fixture(scope="module")
def schema(document):
    return schemathesis.openapi.from_dict(document)


@pytest.fixture
def stage(site, new_player):
    return Stage(site, new_player)


def send(stage, case):
    url, headers = stage.site.url, stage.player.headers
    return case.call_and_validate(base_url=url, headers=headers, checks=CHECKS)


def fuzz(operation, try_case, examples=EXAMPLES):
    valid, invalid = map(operation.as_strategy, (GenerationMode.POSITIVE, GenerationMode.NEGATIVE))

    @settings(
        max_examples=examples,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(valid | invalid)
    def run(case):
        try_case(case)

    run()


def taking(document, path, bodies):
    """The operation as if its body were one of these. The schema leaves it open for any game."""
    document = copy.deepcopy(document)
    body = document["paths"][path]["post"]["requestBody"]
    body["content"]["application/json"]["schema"] = {"anyOf": bodies}
    return schemathesis.openapi.from_dict(document)[path]["POST"]


def with_fields(shape, **fields):
    shape["properties"] |= fields
    return shape | {"required": sorted({*shape.get("required", ()), *fields})}


@pytest.mark.parametrize("name", OPERATIONS)
def test_every_reply_is_in_the_schema(schema, stage, name):
    method, path, described = OPERATIONS[name]
    operation = schema[f"/api/v1{path}"][method]
    known = SCENES.get(name, lambda _: {})(stage)
    query = {each["name"]: each["example"] for each in query_of(described) if each["required"]}
    body = {"body": example_body(described)} if "requestBody" in described else {}
    plain = send(stage, operation.Case(path_parameters=known, query=query, **body))
    assert plain.status_code == (409 if "Refill" in name else 200), plain.text

    def try_case(case):
        send(stage, case)
        if "code" in known:  # One that was made up gets no further than the search for it.
            case.path_parameters = {**case.path_parameters, "code": known["code"]}
            send(stage, case)

    fuzz(operation, try_case)


@pytest.mark.parametrize("game", GAMES)
def test_any_options_get_a_room_or_a_refusal(document, stage, game):
    options = games.named(game).options_model.model_json_schema()
    body = with_fields({"type": "object", "properties": {}}, game={"const": game}, options=options)
    fuzz(taking(document, "/api/v1/rooms", [body]), lambda case: send(stage, case))


@pytest.mark.parametrize("game", GAMES)
def test_any_action_gets_an_ack_or_a_refusal(document, stage, game):
    models = {**actions._ROOM_ACTIONS, **games.named(game).actions}
    del models["leave"]
    bodies = [
        with_fields(model.model_json_schema(), type={"const": kind})
        for kind, model in models.items()
    ]
    code = stage.start_game(game)

    def try_case(case):
        turn = stage.take_the_turn(code)
        case.path_parameters = {"code": code}
        if isinstance(case.body, dict):
            case.body["id"] = uuid.uuid4().hex
            if type(case.body.get("turn")) is int:
                case.body["turn"] = turn
        send(stage, case)

    fuzz(taking(document, "/api/v1/rooms/{code}/actions", bodies), try_case, 2 * EXAMPLES)


def test_the_docs_page_needs_no_other_host(site):
    page = site.http.get("/api/v1/docs").text
    assets = re.findall(r'(?:src|href)="([^"]+)"', page)
    assert any("swagger-ui-bundle" in asset for asset in assets)
    for asset in assets:
        assert asset.startswith("/static/")
        assert site.http.head(asset).status_code == 200
