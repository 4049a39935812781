"""Playing a puzzle. The solver runs in the compute pool, before the transaction that saves."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from cards_core import Refusal
from cards_core.doudizhu import turns
from cards_core.doudizhu.deal import pick, ranks_of
from cards_core.doudizhu.position import Position
from cards_core.doudizhu.puzzles import ideas, playing
from cards_core.doudizhu.puzzles.ideas import Solution
from cards_core.doudizhu.variants import CLASSIC
from cardsite.live import compute, database
from doudizhu.puzzles import collection, standings
from doudizhu.puzzles.models import Attempt

T = TypeVar("T")


def play(attempt: Attempt, named: Sequence[str]) -> None:
    """Plays the cards, and then the defence."""
    _check_playing(attempt)
    cards, _rest = turns.take(attempt.hands[0], named)
    CLASSIC.judge(ranks_of(cards), attempt.position.to_beat, None)
    _move(attempt, list(cards))


def pass_turn(attempt: Attempt) -> None:
    _check_playing(attempt)
    if attempt.position.to_beat is None:
        raise Refusal("leader_must_play")
    _move(attempt, [])


def take_back(attempt: Attempt) -> None:
    """Undoes the last move, or after a loss all from the move that lost."""
    if not attempt.history:
        raise Refusal("nothing_to_take_back")
    seats = len(attempt.dealt)
    last = (len(attempt.history) - 1) // seats * seats
    _rewind(attempt, attempt.wrong_at if attempt.status == "lost" else last)
    _save(attempt, is_helped=True)


def restart(attempt: Attempt) -> None:
    if attempt.history:
        _rewind(attempt, 0)
        _save(attempt, is_helped=True)


def solve(attempt: Attempt) -> tuple[Solution, list[list[str]]]:
    """The solution and its turns as cards, after going back to where the player could still win."""
    _rewind(attempt, attempt.wrong_at)
    _check_playing(attempt)
    solution = _solve(ideas.solve, attempt)
    _save(attempt, is_helped=True)
    return solution, _as_cards(attempt, solution.line)


def view(attempt: Attempt) -> dict[str, Any]:
    """It tells nothing of the answer: not even, before the end, that a move was wrong."""
    status = attempt.status
    is_following = status == "playing" and attempt.position.to_beat
    return {
        "puzzle": attempt.puzzle,
        "day": attempt.day,
        "turn": attempt.turn,
        "status": status,
        "landlord": -attempt.start.seat % len(attempt.dealt),
        "theme": collection.shipped()[attempt.puzzle].theme if attempt.first_try else None,
        "dealt": attempt.dealt,
        "hands": attempt.hands,
        "history": attempt.history,
        "to_beat": next(filter(None, attempt.history[::-1])) if is_following else None,
        "wrong_at": attempt.wrong_at if status == "lost" else None,
        "first_try": attempt.first_try or None,
        "puzzle_rating": round(standings.rating_of_puzzle(attempt.puzzle)),
        "rating": round(standings.of(attempt.user_id).rating),
        "rating_change": attempt.rating_change,
        "streak": standings.streak(attempt.user_id),
    }


def _check_playing(attempt: Attempt) -> None:
    if attempt.status != "playing":
        raise Refusal("puzzle_over")


def _move(attempt: Attempt, cards: list[str]) -> None:
    index = len(attempt.history)
    attempt.history.append(cards)
    if attempt.status == "playing":
        answer = _solve(partial(playing.answer, attempt.start.seat), attempt)
        attempt.history += _as_cards(attempt, answer.moves)
        if attempt.wrong_at is None and not answer.is_winning:
            attempt.wrong_at = index
    _save(attempt)


def _rewind(attempt: Attempt, length: int | None) -> None:
    attempt.history = attempt.history[:length]
    if attempt.wrong_at is not None and attempt.wrong_at >= len(attempt.history):
        attempt.wrong_at = None


def _solve(job: Callable[[Position], T], attempt: Attempt) -> T:
    return compute.coach.ask(attempt.user_id, job, attempt.position)


def _as_cards(attempt: Attempt, moves: list[str]) -> list[list[str]]:
    hands, played = attempt.hands, []
    for index, ranks in enumerate(moves, len(attempt.history)):
        seat = index % len(hands)
        played.append(pick(hands[seat], ranks))
        hands[seat] = [card for card in hands[seat] if card not in played[-1]]
    return played


def _save(attempt: Attempt, *, is_helped: bool = False) -> None:
    database.write_from_thread(_store, attempt, is_helped)


def _store(attempt: Attempt, is_helped: bool) -> None:
    """The first try ends with the deal, or with any help."""
    standing = standings.lock(attempt.user_id)
    if not Attempt.objects.filter(pk=attempt.pk, turn=attempt.turn).exists():
        raise Refusal("stale_turn")
    status = attempt.status
    if not attempt.first_try and (is_helped or status != "playing"):
        attempt.first_try = Attempt.FirstTry.SOLVED if status == "won" else Attempt.FirstTry.FAILED
        standings.rate(standing, attempt)
    attempt.was_solved |= status == "won"
    attempt.turn += 1
    attempt.save()
