"""`cardsite verify FILE`: checks a downloaded deal or duplicate event, with no network."""

import argparse
import json
import sys
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from cards_core.competition import records as event_records
from cards_core.doudizhu import records
from cards_core.doudizhu.deal import Bidding
from cards_core.doudizhu.variants import VariantName

MAX_BYTES = 20_000_000

SeatNumber = Annotated[int, Field(ge=0, le=3)]
Text = Annotated[str, Field(pattern=r"^[ -~]*$")]


class Unreadable(Exception):
    """A file that is no record at all, as opposed to a false one."""


class _Bid(BaseModel):
    model_config = ConfigDict(strict=True)

    seat: SeatNumber
    type: Literal["pass", "bid", "call", "rob"]
    points: int = 0


class _Record(BaseModel):
    model_config = ConfigDict(strict=True)

    format: Literal[1, 2]
    game: Literal["doudizhu"]
    hash: Text
    secret: Text
    values: list[Text]
    redeals: Annotated[int, Field(ge=0)]
    hands: list[list[str]]
    kitty: list[str]
    bidding: Bidding
    doubling: bool
    bids: Annotated[list[_Bid], Field(min_length=1, max_length=5)]
    landlord: SeatNumber
    doubles: list[bool | None]
    history: list[list[str]]
    scores: list[int]
    # Format 1 has none of these.
    variant: VariantName = "classic"
    wild: str | None = None
    read_as: list[str] = Field([], alias="as")
    landlord_double: bool = False
    open_hand: bool = False
    hand_opened: bool = False


class _EventTable(BaseModel):
    model_config = ConfigDict(strict=True)

    players: list[int | None]
    record: dict[str, Any]


class _EventDeal(BaseModel):
    model_config = ConfigDict(strict=True)

    round: int
    deal: int
    tables: Annotated[list[_EventTable], Field(min_length=1, max_length=60)]


class _Standing(BaseModel):
    model_config = ConfigDict(strict=True)

    place: int
    score: int
    points: float


class _Event(BaseModel):
    model_config = ConfigDict(strict=True)

    format: Literal[1]
    game: Literal["doudizhu"]
    commitment: Text
    hashes: list[list[Text]]
    standings: list[_Standing]
    deals: list[_EventDeal]


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="cardsite verify",
        description="Check that a downloaded Dou Dizhu deal, or duplicate event, was fair. Exits "
        "with 0 if it was, 1 if the record is false, and 2 if the file can't be read.",
    )
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--hash", help="the hash that you saw before the deal, or the event")
    parser.add_argument("--value", help="the value that you sent with 'ready'")
    asked = parser.parse_args(arguments)
    try:
        record = read(asked.file)
        check = _check_event if "commitment" in record else _check_deal
        report = check(record, (asked.hash or "").strip().lower(), (asked.value or "").strip())
    except Unreadable as error:
        print(f"Cannot read {asked.file}: {error}.", file=sys.stderr)
        return 2
    except records.FalseRecord as error:
        print(f"FAILED: {error}.", file=sys.stderr)
        return 1
    print(*report, sep="\n")
    return 0


def _check_deal(record: dict[str, Any], seen_hash: str, value: str) -> list[str]:
    records.verify(record)
    if seen_hash and seen_hash != record["hash"]:
        raise records.FalseRecord("its hash is not the one that you saw")
    if value and value not in record["values"]:
        raise records.FalseRecord("your value had no part in the shuffle")
    return [
        "OK: the cards follow from the secret and the values, and the plays give the scores.",
        f"hash    {record['hash']}",
        f"values  {', '.join(value or '(none)' for value in record['values'])}",
        f"scores  {', '.join(f'{score:+}' for score in record['scores'])}",
    ]


def _check_event(event: dict[str, Any], seen_hash: str, value: str) -> list[str]:
    event_records.verify(event)
    if seen_hash and seen_hash != event["commitment"]:
        raise records.FalseRecord("its hash is not the one that you saw")
    if value:
        raise records.FalseRecord("no player's value has a part in a duplicate event's shuffles")
    return [
        "OK: every table had the cards that the hash fixed, and the plays give the standings.",
        f"hash    {event['commitment']}",
        f"deals   {len(event['deals'])}",
        f"players {len(event['standings'])}",
    ]


def read(path: Path) -> dict[str, Any]:
    fields = _parse(path)
    if not isinstance(fields, dict) or "format" not in fields:
        raise Unreadable("it is JSON, but not the record of a deal")
    return _read_event(fields) if "commitment" in fields else _read_deal(fields)


def _read_event(fields: dict[str, Any]) -> dict[str, Any]:
    event = _validated(_Event, fields, event_records.FORMAT)
    for deal in event["deals"]:
        for table in deal["tables"]:
            table["record"] = _read_deal(table["record"])
            if len(table["players"]) != len(table["record"]["scores"]):
                raise Unreadable("'players': it should have one entry for each seat")
    return event


def _validated(model: type[BaseModel], fields: dict[str, Any], newest: int) -> dict[str, Any]:
    if isinstance(fields.get("format"), int) and fields["format"] > newest:
        raise Unreadable(f"its format is {fields['format']}, which needs a newer Cardsite")
    try:
        return model.model_validate(fields).model_dump(by_alias=True)
    except ValidationError as error:
        first = error.errors()[0]
        raise Unreadable(f"'{'.'.join(map(str, first['loc']))}': {first['msg']}") from None


def _read_deal(fields: dict[str, Any]) -> dict[str, Any]:
    record = _validated(_Record, fields, records.FORMAT)
    seats = records.variant_of(record).seats
    for name in ("values", "hands", "doubles", "scores"):
        if len(record[name]) != seats:
            raise Unreadable(f"'{name}': it should have one entry for each of {seats} seats")
    if max(record["landlord"], *(bid["seat"] for bid in record["bids"])) >= seats:
        raise Unreadable(f"it names a seat past the last of {seats}")
    return record


def _parse(path: Path) -> object:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Unreadable(error.strerror) from None
    if len(data) > MAX_BYTES:
        raise Unreadable("it is over 20 MB, far more than any deal or event")
    try:
        return json.loads(data)
    except UnicodeDecodeError:
        raise Unreadable("it is not Unicode text; save it as UTF-8, or download it again") from None
    except json.JSONDecodeError as error:
        raise Unreadable(_why_not_json(error)) from None
    except (RecursionError, ValueError):
        raise Unreadable("it holds a number or a nesting that no deal has") from None


def _why_not_json(error: json.JSONDecodeError) -> str:
    if not error.doc.strip():
        return "it is empty"
    if error.doc.lstrip().startswith("<"):
        return "it is a web page; use the replay's Download button"
    return f"it is not JSON ({error.msg}, line {error.lineno})"
