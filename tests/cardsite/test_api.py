"""The API's page: every field is described, and every example works as it is filled in."""

import json
import re

import pytest
from django.core.cache import cache

from accounts.models import ApiToken
from cardsite.api import api
from cardsite.lobby.pages import reference
from tests.blackjack.seats import Seat, accepted, stack


def blackjack_table(player, *, bet=True, dealer="97"):
    stack(player.start(), "88", dealer=dealer)
    if bet:
        player.do("bet", amount=10)
    return {"code": player.code}


def blackjack_table_at_the_dealers_turn(player):
    path = blackjack_table(player)
    player.do("stand")
    return path


def open_puzzle(player):
    accepted(player.send("post", "doudizhu/puzzles/run", None))
    return {"kind": "run"}


def open_club(player):
    return {"code": accepted(player.send("post", "doudizhu/clubs", {"name": "Friday"}))["code"]}


# By operation: makes what the example needs, and gives the parameters of the route's path.
PREPARE = {
    "Act": blackjack_table,
    "StartPlayer": lambda player: blackjack_table(player, bet=False),
    "Insurance": lambda player: blackjack_table(player, dealer="A7"),
    **dict.fromkeys(["GetNextCard", "Stand", "Double", "Split", "Surrender"], blackjack_table),
    **dict.fromkeys(["ScheduleClub", "AddSeason", "AddResults"], open_club),
    **dict.fromkeys(["OpenPuzzle", "ActOnPuzzle"], open_puzzle),
    "DealerPlay": blackjack_table_at_the_dealers_turn,
}

SCHEMA = api.get_openapi_schema(path_prefix="/")
MODELS = SCHEMA["components"]["schemas"]
OPERATIONS = {
    operation["operationId"]: (method, path, operation)
    for path, methods in SCHEMA["paths"].items()
    for method, operation in methods.items()
}
# The other two need a deal of Dou Dizhu, and are tested beside it.
TRIED = {
    name: each for name, (*_, each) in OPERATIONS.items() if name not in ("Hints", "RetryMistake")
}


def query_of(operation):
    return [each for each in operation.get("parameters", []) if each["in"] == "query"]


def body_model(operation):
    schema = operation["requestBody"]["content"]["application/json"]["schema"]
    (reference,) = (each["$ref"] for each in schema.get("allOf", [schema]))
    return MODELS[reference.rpartition("/")[2]]


def example_body(operation):
    """Without an example of its own, the page would make one up from the fields' types."""
    return body_model(operation)["examples"][0] if "requestBody" in operation else None


def test_every_field_is_described():
    fields = {
        f"{model}.{name}": field
        for model, schema in MODELS.items()
        for name, field in schema.get("properties", {}).items()
    }
    for name, (_, _, operation) in OPERATIONS.items():
        fields |= {f"{name}?{each['name']}": each for each in query_of(operation)}
    assert [name for name, field in fields.items() if not field.get("description")] == []


def test_every_games_options_and_moves_are_described():
    assert '`bidding` (`"points"`, `"rob"`): Bids of 1 to 3 points' in reference.options()
    for listing, described in ((reference.options(), ": "), (reference.moves(), ". ")):
        for game in re.split(r"(?m)^- ", listing)[1:]:
            title, *lines = game.splitlines()
            if title != "`matchsticks`":
                assert [line for line in lines if not line.partition(described)[2]] == []


@pytest.mark.parametrize(
    "name",
    [name for name, each in TRIED.items() if "requestBody" in each or query_of(each)],
)
def test_every_example_works_as_filled_in(host, name):
    method, path, operation = OPERATIONS[name]
    player = Seat.of_user(host)
    path = path.format(**PREPARE.get(name, lambda _: {})(player)).lstrip("/")
    query = [
        f"{each['name']}={each['example']}" for each in query_of(operation) if each["required"]
    ]
    accepted(player.send(method, f"{path}?{'&'.join(query)}", example_body(operation)))


@pytest.mark.parametrize("name", [name for name, each in TRIED.items() if "requestBody" in each])
def test_a_value_that_cannot_be_stored_is_refused_in_any_field(host, client, name):
    method, path, operation = OPERATIONS[name]
    path = "/api/v1" + path.format(**PREPARE.get(name, lambda _: {})(Seat.of_user(host)))
    headers = {"Authorization": f"Bearer {ApiToken.issue(host)}", "Idempotency-Key": "k"}
    for field in body_model(operation)["properties"]:
        for value in ('"a\\ud800"', '{"big_joker": "\\ud800"}', '{"a":' * 400 + "1" + "}" * 400):
            cache.clear()
            body = json.dumps(example_body(operation) | {field: "?"}).replace('"?"', value)
            reply = client.generic(method, path, body, "application/json", headers=headers)
            assert reply.status_code < 500, (field, value[:30])
