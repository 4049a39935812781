"""Judging one turn by what its player knew. The hidden hands serve only for the solver's proof."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from cards_core.doudizhu import bots, turns, variant_bots, visibility
from cards_core.doudizhu.bots.review import RIVALS
from cards_core.doudizhu.bots.view import view_of
from cards_core.doudizhu.deal import Deal, high_to_low, pick, ranks_of
from cards_core.doudizhu.endgame import Solver, TooLarge
from cards_core.doudizhu.fairness import Seed
from cards_core.doudizhu.plays import count_ranks, spell
from cards_core.doudizhu.position import LANDLORD, Position
from cards_core.doudizhu.puzzles.playing import with_suits
from cards_core.doudizhu.review.reasons import Choice, Reason, reason_for

#: Guesses at the hidden hands in which the best rival is picked, and fresh ones to measure it.
PICKING_WORLDS, MEASURING_WORLDS = 100, 400
#: A difference within this many standard errors is taken for noise.
STANDARD_ERRORS = 2
#: The solver is asked once all hands, or any one, are this short, and is given this much work.
PROOF_CARDS, PROOF_HAND, PROOF_WORK = 24, 5, 30_000


class Judgement(NamedTuple):
    """Moves are the ranks of their cards, or "" for a pass. Chances are of the side winning."""

    played_chance: float
    has_choice: bool = True
    #: A move that did better by more than noise, its chance, and a fact that tells why.
    better: str | None = None
    better_chance: float | None = None
    reason: Reason | None = None
    #: How far a play was ahead of the best other move. Going out takes no finding, and has none.
    gain: float = 0
    #: With all hands open: a move that forced a win, where the one played did not.
    missed_win: str | None = None
    #: The cards and counts that the reason is about.
    facts: Mapping[str, str | int] = {}
    is_pass: bool = False
    #: It was the only sensible move.
    is_obvious: bool = False
    #: The player asked for a hint, and followed it.
    is_hinted: bool = False
    #: For a pass that is no better: what Hint would have played.
    put_off: str | None = None

    @property
    def loss(self) -> float:
        return 0 if self.better_chance is None else self.better_chance - self.played_chance


def judge(deal: Deal, action: turns.Action, *, seed: int = 0) -> Judgement:
    """Judges a play or a pass in any variant. The move that Hint advises is never faulted."""
    seat = turns.waiting_for(deal)[0]
    seen = visibility.view(deal, seat)
    view, played = view_of(seen), choice_of(deal, action)
    likely = {choice_of(deal, each): each for each in variant_bots.likely_actions(seen)}
    hint = next(iter(likely))
    rivals = [each for each in likely if each != played][:RIVALS]
    if len(rivals) > 1:
        tried = bots.win_chances(seen, [likely[each] for each in rivals], ~seed, PICKING_WORLDS)
        rivals = [max(zip(rivals, tried, strict=True), key=lambda each: each[1].chance)[0]]
    compared = [action, *(likely[each] for each in rivals)]
    own, *other = bots.win_chances(seen, compared, seed, MEASURING_WORLDS)
    gap = other[0].chance - own.chance if other else 0
    if other and abs(gap) <= STANDARD_ERRORS * other[0].error:
        gap = 0

    judgement = Judgement(
        own.chance,
        has_choice=len(view.plays) + bool(view.to_beat) > 1,
        is_pass=not played.play,
        is_obvious=not rivals,
        gain=-gap if gap < 0 and played.play and not view.goes_out(played.play) else 0,
    )
    # What the player had reason to prefer, the search's choice before Hint's.
    advised = [] if played == hint or gap < 0 else [*rivals[: gap > 0], hint]
    win = _missed_win(deal, played, [*advised, *likely])
    if win in advised and win:
        return _proven(judgement, deal, win, *reason_for(view, played, win))
    judgement = judgement._replace(missed_win=win and win.cards)
    if advised and gap > 0:
        reason, facts = reason_for(view, played, rivals[0])
        return judgement._replace(
            better=rivals[0].cards, better_chance=other[0].chance, reason=reason, facts=facts
        )
    if advised and not played.play and view.to_beat:
        return judgement._replace(put_off=hint.cards, facts={"to_beat": view.to_beat.ranks})
    return judgement


def judge_turn(
    hands: Sequence[str], kitty: str, history: Sequence[str], played: str, *, seed: int = 0
) -> Judgement:
    """For the classic game, by ranks. ``hands`` are as play began, the landlord's first."""
    Position.start(hands, [*history, played])  # Refuses a move that could not be made.
    dealt = [high_to_low(each) for each in with_suits([spell(count_ranks(h)) for h in hands])]
    shown = pick(dealt[LANDLORD], spell(count_ranks(kitty)))
    deal = Deal(Seed("", ()), "points", False, 0, 0, dealt, shown, 0, "playing", (), LANDLORD)

    def action_of(ranks: str) -> turns.Action:
        cards = pick(deal.hands[turns.waiting_for(deal)[0]], spell(count_ranks(ranks)))
        return {"type": "play", "cards": cards} if cards else {"type": "pass"}

    for ranks in history:
        deal = turns.apply(deal, turns.waiting_for(deal)[0], action_of(ranks))
    return judge(deal, action_of(played), seed=seed)


def choice_of(deal: Deal, action: turns.Action) -> Choice:
    after = turns.apply(deal, turns.waiting_for(deal)[0], action)
    cards = ranks_of(after.history[-1])
    return Choice(after.play_at(-1) if cards else None, cards)


def _missed_win(deal: Deal, played: Choice, candidates: Sequence[Choice]) -> Choice | None:
    """The first candidate that wins with all hands open, if the move played does not."""
    position = _position(deal)
    sizes = [len(hand) for hand in position.hands]
    if sum(sizes) > PROOF_CARDS and min(sizes) > PROOF_HAND:
        return None
    solver, is_landlord = Solver(PROOF_WORK), position.seat == LANDLORD

    def wins(choice: Choice) -> bool:
        after = position.after(choice.cards, choice.play and choice.play.ranks)
        return solver.landlord_wins(after) == is_landlord

    with suppress(TooLarge):
        if not wins(played):
            return next(filter(wins, candidates), None)
    return None


def _position(deal: Deal) -> Position:
    seats = deal.variant.seats
    hands = tuple(ranks_of(deal.hands[deal.player_of(place)]) for place in range(seats))
    passes = next((back for back, cards in enumerate(deal.history[::-1]) if cards), 0)
    return Position(
        hands,
        len(deal.history) % seats,
        deal.play_to_beat,
        passes if deal.to_beat else 0,
        variant=deal.variant,
        allowance=deal.allowance or 0,
    )


def _proven(
    judgement: Judgement, deal: Deal, win: Choice, reason: Reason, facts: Mapping[str, str | int]
) -> Judgement:
    """The advice won by force and the move lost by force, so no estimate is shown beside that."""
    position = _position(deal)
    rivals = position.hands[1:] if position.seat == LANDLORD else position.hands[:1]
    return judgement._replace(
        played_chance=0,
        better=win.cards,
        better_chance=1,
        missed_win=win.cards,
        reason=reason,
        facts={**facts, "held": min(rivals, key=len)},
    )
