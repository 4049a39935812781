"""Finding puzzles in seeded deals, and estimating how hard each is."""

import math
import random
from collections.abc import Iterable, Iterator

from cards_core.doudizhu.endgame import Solver, TooLarge
from cards_core.doudizhu.plays import DECK_COUNTS, RANKS, spell
from cards_core.doudizhu.position import LANDLORD, Position, without
from cards_core.doudizhu.puzzles.ideas import obvious_move, theme_of

MOST_WINNING_LEADS = 2
#: A puzzle's leads are all judged within this work, so that a site answers any move quickly.
MOST_WORK = 10_000

#: How often each size is dealt: the fewest and most cards of the landlord, and the number of hands.
#: Large ones are the hardest to solve, and take fifty times as long to find as small ones.
_SIZES = {
    (3, 4, 2): 4,
    (4, 5, 2): 6,
    (5, 6, 2): 8,
    (6, 7, 2): 8,
    (7, 8, 2): 6,
    (8, 9, 2): 2,
    (10, 11, 2): 1,
    (4, 6, 3): 3,
    (6, 8, 3): 2,
}
_FARMERS_SIZES = {(3, 5, 3): 2, (5, 7, 3): 3}
#: A size is passed over after so many deals: there are only so many puzzles of three cards.
_DEALS_OF_A_SIZE = 1000
#: The least rating of a hard puzzle.
HARD = 1600
#: Its fewest cards in all, its longest hand, and how many more cards are tried to make it.
_FEWEST_HARD, _LONGEST_HARD, _CARDS_TRIED = 16, 12, 60
_DECK = spell(DECK_COUNTS)


def generate(
    seed: int,
    known: Iterable[Position] = (),
    *,
    farmer: bool = False,
    hard: bool = False,
    theme: str = "",
) -> Iterator[Position]:
    """Puzzles without end, none like another or a ``known`` one. A seed always gives the same."""
    rng = random.Random(seed)
    seen = set(map(_pattern, known))
    sizes = _FARMERS_SIZES if farmer else _SIZES
    while True:
        (size,) = rng.choices(list(sizes), list(sizes.values()))
        for _ in range(_DEALS_OF_A_SIZE):
            start = _deal(rng, *size)
            start = start._replace(seat=rng.choice((1, 2))) if farmer else start
            if _pattern(start) in seen or not is_puzzle(start):
                continue
            found = _made_hard(rng, start) if hard else start
            if found and _pattern(found) not in seen and (not theme or theme_of(found) == theme):
                seen.add(_pattern(found))
                yield found
                break


def _made_hard(rng: random.Random, start: Position) -> Position | None:
    """Adds one card at a time while it stays a puzzle. Few large deals are puzzles by chance."""
    for _ in range(_CARDS_TRIED):
        hands, seat = list(start.hands), rng.randrange(len(start.hands))
        hands[seat] += rng.choice(without(_DECK, "".join(hands)))
        if len(hands[seat]) <= _LONGEST_HARD and is_puzzle(
            larger := Position.start(hands)._replace(seat=start.seat)
        ):
            start = larger
            if sum(map(len, hands)) >= _FEWEST_HARD and estimate_rating(start) >= HARD:
                return start
    return None


def is_puzzle(start: Position) -> bool:
    """Whether the seat on lead wins, by few leads, and not by the obvious one."""
    solver = Solver(MOST_WORK)
    try:
        is_obvious = solver.landlord_wins(start.after(obvious_move(start))) == (
            start.seat == LANDLORD
        )
        if is_obvious or not solver.wins(start):
            return False
        leads = solver.winning_moves(start)
    except TooLarge:
        return False
    return len(leads) <= min(MOST_WINNING_LEADS, len(start.moves()) // 3)


def estimate_rating(start: Position) -> int:
    """From the cards to read, and from how narrow the way is at each turn of the solution."""
    solver, position, bits = Solver(), start, 0.0
    for move in solver.line(start):
        if position.seat == start.seat:
            winning = solver.winning_moves(position)
            narrowness = math.log2(len(position.moves()) / len(winning))
            bits += narrowness / 3 if obvious_move(position) in winning else narrowness
        position = position.after(move)
    return int(round(400 + 90 * bits + 30 * sum(map(len, start.hands)), -1))


def _deal(rng: random.Random, fewest: int, most: int, seats: int) -> Position:
    """Deals from some of the ranks, so that hands hold pairs and triples as real endings do."""
    size = rng.randint(fewest, most)
    longest = size + 1 if seats == 2 else size - 1
    sizes = [size, *(rng.randint(max(1, longest - 5), longest) for _ in range(seats - 1))]
    ranks = rng.sample(range(len(RANKS)), min(len(RANKS), sum(sizes) // 2 + 3))
    deck = [RANKS[rank] for rank in ranks for _ in range(DECK_COUNTS[rank])]
    rng.shuffle(deck)
    return Position.start("".join(deck.pop() for _ in range(cards)) for cards in sizes)


def _pattern(start: Position) -> tuple[str, ...]:
    """The hands with their ranks closed up: 4 A against K is the same puzzle as 3 2 against 9."""
    held = [rank for rank in RANKS if rank in "".join(start.hands)]
    closed_up = str.maketrans("".join(held), RANKS[: len(held)])
    return tuple(hand.translate(closed_up) for hand in start.hands)
