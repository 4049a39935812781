"""Learn all the bots' files again. If it is stopped, the same command goes on from a checkpoint.

python -m cards_core.doudizhu.bots.training
"""

from pathlib import Path

from cards_core.doudizhu.bots.engine.layout import weights_file
from cards_core.doudizhu.bots.engine.tells import TELLS_FILE
from cards_core.doudizhu.bots.training import networks, odds, tells
from cards_core.doudizhu.variants import CLASSIC, FOUR, TWO, WILD

#: The deals in which each of these variants adapts the classic networks to its own rules.
VARIANT_DEALS = {WILD: 500_000, FOUR: 400_000, TWO: 600_000}


def main() -> None:
    networks.train(CLASSIC, Path("training", CLASSIC.name), networks.DEALS)
    for variant, deals in VARIANT_DEALS.items():
        networks.train(variant, Path("training", variant.name), deals, start=weights_file(CLASSIC))
    tells.train(tells.DEALS, TELLS_FILE)
    odds.main()


if __name__ == "__main__":
    main()
