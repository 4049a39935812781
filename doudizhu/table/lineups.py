"""Who played the last deal and each deal of a match, whoever has their seats now."""

from typing import Any

from cards_core.doudizhu.game import GameState, Player
from cardsite.lobby import bots
from cardsite.lobby.table import Seat, SheetRow, Table

_GONE = Seat("—")


def seated(table: Table[GameState]) -> list[Player | None]:
    return [(seat.user_id or seat.bot) if seat else None for seat in table.seats]


def is_rotation(table: Table[GameState]) -> bool:
    """Whether the seats have changed hands only among the people of one match.

    Either all who gave up a seat are still in the room, or all who took one have played in it.
    """
    state, now = table.state, seated(table)
    if len(now) != len(state.players):
        return False
    known = {player for lineup in (*state.lineups, state.players) for player in lineup}
    replaced = [
        then for then, each in zip(state.players, now, strict=True) if each not in (None, then)
    ]
    have_stayed = all(isinstance(player, int) and table.member(player) for player in replaced)
    return have_stayed or all(player in known for player in now if player)


def has_newcomer(table: Table[GameState]) -> bool:
    """Whether a match would start again with those who are seated now."""
    return bool(table.state.players) and not is_rotation(table)


def follow_logins(table: Table[GameState]) -> None:
    """A guest who logs in keeps their seat under another id, and so their part in a match."""
    for player, entry in zip(table.state.players, _dealt_to(table), strict=True):
        if isinstance(player, int) and entry.user_id not in (None, player):
            table.step(None, {"type": "rename", "old": player, "new": entry.user_id})


def players_view(table: Table[GameState]) -> list[dict[str, Any]]:
    """Those who were dealt the last deal, by seat."""
    entries = _dealt_to(table)
    return [_view(table, entry, seat, len(entries)) for seat, entry in enumerate(entries)]


def match_view(table: Table[GameState]) -> dict[str, Any] | None:
    state = table.state
    if not state.match_length:
        return None
    # Bots of one level are told apart by their seats.
    rows: dict[tuple[Player, int | None], dict[str, Any]] = {}
    for number, (lineup, scores) in enumerate(zip(state.sheet_players, state.sheet, strict=True)):
        for seat, (player, score) in enumerate(zip(lineup, scores, strict=True)):
            key = player, seat if isinstance(player, str) else None
            if key not in rows:
                who = _view(table, _entry_of(table, player), seat, len(lineup))
                rows[key] = who | {"total": 0, "scores": [None] * len(state.sheet)}
            rows[key]["seat"] = seat
            rows[key]["total"] += score
            rows[key]["scores"][number] = score
    return {"deals": state.match_length, "sheet": state.sheet, "players": list(rows.values())}


def _dealt_to(table: Table[GameState]) -> list[Seat | SheetRow]:
    if table.state.in_play:
        return [seat or _GONE for seat in table.seats]
    rows = {row.last_seat: row for row in table.sheet}
    return [
        rows.get(seat) or _entry_of(table, player)
        for seat, player in enumerate(table.state.players)
    ]


def _entry_of(table: Table[GameState], player: Player) -> Seat | SheetRow:
    if player in bots.LEVELS:
        return Seat(f"{player} bot", bot=player)
    entries: list[Seat | SheetRow] = [*table.members(), *table.sheet]
    return next((entry for entry in entries if entry.user_id == player), _GONE)


def _view(table: Table[GameState], entry: Seat | SheetRow, seat: int, seats: int) -> dict[str, Any]:
    person = entry if isinstance(entry, Seat) else table.member(entry.user_id)
    return {
        "name": entry.name,
        "user_id": entry.user_id,
        "bot": entry.bot,
        "bot_number": bots.number(seat, seats) if entry.bot else None,
        "avatar": person.avatar if person else "",
    }
