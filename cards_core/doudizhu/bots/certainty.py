"""What counting cards proves: plays that no rival can beat, and hands that must go out."""

from functools import cache

from cards_core.doudizhu.bots.hand_cost import split_wilds
from cards_core.doudizhu.bots.view import View
from cards_core.doudizhu.plays import ACE, LITTLE_JOKER, RANKS, SMALLEST_BOMB, Play
from cards_core.doudizhu.position import without


def is_bomb(play: Play) -> bool:
    return play.kind in ("bomb", "rocket")


def can_be_followed(play: Play, view: View) -> bool:
    """Whether a rival might hold a higher play of the same shape."""
    if is_bomb(play):
        return any(bomb.same_shape(play) and bomb.beats(play) for bomb in _unseen_bombs(view))
    if len(play.ranks) > max(view.rivals_left):
        return False
    shape, (plain, wilds) = view.variant.shapes[play.kind], split_wilds(view.unseen, view.variant)
    length = len(play.ranks) // shape.cards_per_rank
    for low in range(play.low + 1, (ACE + 1 if length > 1 else len(RANKS)) - length + 1):
        held = sum([min(count, shape.width) for count in plain[low : low + length]])
        # Wild cards alone count as themselves, and none stands for a joker.
        may_fill = (held and low < LITTLE_JOKER) or RANKS[low] == view.variant.wild
        if held + (wilds if may_fill else 0) >= shape.width * length:
            return True
    return False


def _unseen_bombs(view: View) -> list[Play]:
    """The rocket and the strongest bomb of each rank, where a rival might hold them."""
    variant, reach = view.variant, max(view.rivals_left)
    wilds = split_wilds(view.unseen, variant)[1]
    bombs = [variant.rocket] if variant.rocket.ranks in view.unseen else []
    for rank in dict.fromkeys(view.unseen.rstrip("LB")):
        size = min(view.unseen.count(rank), reach)
        lacking = max(SMALLEST_BOMB - size, 0)
        if lacking <= (0 if rank == variant.wild else wilds):
            cards = rank * size + (variant.wild or "") * lacking
            bombs.append(variant.play_of(cards, rank * len(cards)))
    return [bomb for bomb in bombs if len(bomb.ranks) <= reach]


def safe_plays(view: View, plays: list[Play]) -> list[Play]:
    """Those that are sure to keep the lead, bombs and all."""
    bombs = _unseen_bombs(view)
    return [
        play
        for play in plays
        if not any(bomb.beats(play) for bomb in bombs) and not can_be_followed(play, view)
    ]


def sure_wins(view: View, plays: list[Play]) -> dict[Play, int]:
    """Those of ``plays`` after which the hand goes out, wherever the unseen cards lie.

    Each comes with the most doublings that can be played on the way, its own included.
    """
    openings = dict.fromkeys([*filter(view.goes_out, plays), *safe_plays(view, plays)])
    if not openings:
        return {}
    leads = view.plays_over(None) if view.to_beat else view.plays
    safe = set(safe_plays(view, leads))
    by_lowest: dict[str, list[tuple[str, Play]]] = {rank: [] for rank in view.hand}
    for play in leads:
        by_lowest[(cards := view.cards_of(play))[0]].append((cards, play))

    @cache
    def doublings(hand: str, may_risk: bool, may_keep: int) -> int | None:
        """The most in a split of ``hand`` into safe plays, and at most one other to go out with."""
        if len(hand) <= may_keep:
            return 0
        found = [doublings(hand[1:], may_risk, may_keep - 1) if may_keep else None]
        for cards, play in by_lowest[hand[0]]:
            if (may_risk or play in safe) and not without(cards, hand):
                later = doublings(without(hand, cards), may_risk and play in safe, may_keep)
                found.append(None if later is None else later + _doubles(play, view))
        return max((count for count in found if count is not None), default=None)

    after = {play: doublings(view.after(play), True, view.may_keep) for play in openings}
    return {play: n + _doubles(play, view) for play, n in after.items() if n is not None}


def free_bombs(view: View, plays: list[Play]) -> list[Play]:
    """The unbeatable bombs and rocket after which a low card still lets the partner go out."""
    if view.next_seat != view.partner or view.left[view.next_seat] != 1:
        return []
    food = "".join(rank for rank in view.hand if RANKS.index(rank) < RANKS.index(view.unseen[0]))
    bombs = [play for play in plays if _doubles(play, view) and without(food, view.cards_of(play))]
    return safe_plays(view, bombs)


def _doubles(play: Play, view: View) -> bool:
    is_long_bomb = play.kind == "bomb" and len(play.ranks) >= view.variant.doubling_bomb
    return is_long_bomb or play.kind == "rocket"
