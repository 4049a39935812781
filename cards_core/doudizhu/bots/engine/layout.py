"""Where the networks' weights are kept, and which rows of their table hold what."""

from pathlib import Path

from cards_core.doudizhu.variants import Variant

#: The most that a variant has.
SEATS = 4
#: The units of a layer, and so the weights in a row.
WIDTH = 128

# First comes a block for each seat, then a row for each fact.
FIRST_MATRIX, SECOND_MATRIX, BIAS, OUTPUT = 0, WIDTH, 2 * WIDTH, 2 * WIDTH + 1
SEAT_ROWS = 2 * WIDTH + 2
FIRST_FACT = SEATS * SEAT_ROWS


def weights_file(variant: Variant) -> Path:
    """Variants with the same plays share their networks."""
    name = "classic" if variant.has_classic_plays else variant.name
    return Path(__file__).with_name("weights") / f"{name}.npz"
