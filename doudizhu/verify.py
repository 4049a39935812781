"""`cardsite verify FILE`: checks a downloaded deal, event or challenge, with no network."""

import argparse
import json
import sys
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from cards_core.competition import field, field_records, standings
from cards_core.competition import records as event_records
from cards_core.doudizhu import records
from cards_core.doudizhu.deal import Bidding
from cards_core.doudizhu.variants import VariantName

MAX_BYTES = 20_000_000

T = TypeVar("T")
SeatNumber = Annotated[int, Field(ge=0, le=3)]
Text = Annotated[str, Field(pattern=r"^[ -~]*$")]
# A list stops at its first fault. An error for each of a million would take gigabytes.
Few = Annotated[list[T], Field(fail_fast=True, max_length=1000)]
Many = Annotated[list[T], Field(fail_fast=True, max_length=5000)]


class Unreadable(Exception):
    """A file that is no record at all, as opposed to a false one."""


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True)


class _Bid(_Strict):
    seat: SeatNumber
    type: Literal["pass", "bid", "call", "rob"]
    points: int = 0


class _Record(_Strict):
    format: Literal[1, 2]
    game: Literal["doudizhu"]
    hash: Text
    secret: Text
    values: Few[Text]
    redeals: Annotated[int, Field(ge=0)]
    hands: Few[Few[str]]
    kitty: Few[str]
    bidding: Bidding
    doubling: bool
    bids: Annotated[Few[_Bid], Field(min_length=1, max_length=5)]
    landlord: SeatNumber
    doubles: Few[bool | None]
    history: Few[Few[str]]
    scores: Few[int]
    # Format 1 has none of these.
    variant: VariantName = "classic"
    wild: str | None = None
    read_as: Few[str] = Field([], alias="as")
    landlord_double: bool = False
    open_hand: bool = False
    hand_opened: bool = False


class _EventTable(_Strict):
    players: Few[int | None]
    record: dict[str, Any]


class _EventDeal(_Strict):
    round: int
    deal: int
    tables: Annotated[Few[_EventTable], Field(min_length=1, max_length=60)]


class _EventLine(_Strict):
    place: int | None
    score: int
    points: float
    removed: bool = False


class _Event(_Strict):
    format: Literal[1, 2]
    game: Literal["doudizhu"]
    commitment: Text
    hashes: Few[Few[Text]]
    standings: Few[_EventLine]
    deals: Few[_EventDeal]


class _ChallengePlay(_Strict):
    player: int
    record: dict[str, Any]


class _ChallengeDeal(_Strict):
    bots: Annotated[dict[str, Any], Field(max_length=3)]
    plays: Many[_ChallengePlay]
    others: Annotated[list[int], Field(fail_fast=True)]


class _ChallengeLine(_Strict):
    place: int
    percent: float


class _Challenge(_Strict):
    format: Literal[1]
    game: Literal["doudizhu"]
    commitment: Text
    hashes: Annotated[Few[Text], Field(min_length=1, max_length=field.MOST_DEALS)]
    seat: SeatNumber
    standings: Many[_ChallengeLine]
    deals: Annotated[Few[_ChallengeDeal], Field(max_length=field.MOST_DEALS)]


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="cardsite verify",
        description="Check that a downloaded Dou Dizhu deal, duplicate event or challenge was "
        "fair. Exits with 0 if it was, 1 if the record is false, and 2 if the file can't be read.",
    )
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--hash", help="the hash that you saw beforehand")
    parser.add_argument("--value", help="the value that you sent with 'ready'")
    asked = parser.parse_args(arguments)
    try:
        report = _check(_parse(asked.file), (asked.hash or "").strip().lower(), asked.value or "")
    except Unreadable as error:
        print(f"Cannot read {asked.file}: {error}.", file=sys.stderr)
        return 2
    except records.FalseRecord as error:
        print(f"FAILED: {error}.", file=sys.stderr)
        return 1
    print(*report, sep="\n")
    return 0


def _check(fields: object, seen_hash: str, value: str) -> list[str]:
    if not isinstance(fields, dict) or "format" not in fields:
        raise Unreadable("it is JSON, but not the record of a deal")
    if "commitment" not in fields:
        report, true_hash, values = _check_deal(fields), fields["hash"], fields["values"]
    else:
        report = _check_challenge(fields) if "challenge" in fields else _check_event(fields)
        true_hash, values = fields["commitment"], []
    if seen_hash and seen_hash != true_hash:
        raise records.FalseRecord("its hash is not the one that you saw")
    if value.strip() and value.strip() not in values:
        raise records.FalseRecord("your value had no part in the shuffle")
    return [report[0], f"hash    {true_hash}", *report[1:]]


def _check_deal(fields: dict[str, Any]) -> list[str]:
    record = _read_deal(fields)
    records.verify(record)
    return [
        "OK: the cards follow from the secret and the values, and the plays give the scores.",
        f"values  {', '.join(value or '(none)' for value in record['values'])}",
        f"scores  {', '.join(f'{score:+}' for score in record['scores'])}",
    ]


def _check_event(fields: dict[str, Any]) -> list[str]:
    event = _validated(_Event, fields, standings.EDITION)
    for deal in event["deals"]:
        for table in deal["tables"]:
            table["record"] = _read_deal(table["record"])
            if len(table["players"]) != len(table["record"]["scores"]):
                raise Unreadable("'players': it should have one entry for each seat")
    event_records.verify(event)
    return [
        "OK: every table had the cards that the hash fixed, and the plays give the standings.",
        f"deals   {len(event['deals'])}",
        f"players {len(event['standings'])}",
    ]


def _check_challenge(fields: dict[str, Any]) -> list[str]:
    challenge = _validated(_Challenge, fields, field_records.FORMAT)
    for deal in challenge["deals"]:
        deal["bots"] = {level: _read_deal(record) for level, record in deal["bots"].items()}
        for play in deal["plays"]:
            play["record"] = _read_deal(play["record"])
    field_records.verify(challenge)
    report = [
        "OK: everybody had the cards that the hash fixed, and the plays give the standings.",
        f"deals   {len(challenge['deals'])}",
        f"players {len(challenge['standings'])}",
    ]
    if unchecked := sum(len(deal["others"]) for deal in challenge["deals"]):
        report.append(f"{unchecked} more scores come without their plays, and were not checked.")
    return report


def _validated(model: type[BaseModel], fields: object, newest: int) -> dict[str, Any]:
    stated = fields.get("format") if isinstance(fields, dict) else None
    if isinstance(stated, int) and stated > newest:
        raise Unreadable(f"its format is {stated}, which needs a newer Cardsite")
    try:
        return model.model_validate(fields).model_dump(by_alias=True)
    except ValidationError as error:
        first = error.errors()[0]
        raise Unreadable(f"'{'.'.join(map(str, first['loc']))}': {first['msg']}") from None


def _read_deal(fields: object) -> dict[str, Any]:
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
        raise Unreadable("it is over 20 MB, more than any record")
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
