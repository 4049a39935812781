"""Bots' strength in the arena, against RLCard's rule agent or the bots of release 0.2.0.

python -m tests.benchmarks.doudizhu.strength BOT ... [--against rule|old-LEVEL|BOT] [OPTIONS]
"""

import argparse

from cards_core.levels import LEVELS
from doudizhu.arena import command

RIVALS = {
    "rule": "tests.benchmarks.doudizhu.rule_agent:play",
    **{f"old-{level}": f"tests.benchmarks.doudizhu.last_release:{level}" for level in LEVELS},
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs="*", default=["normal"])
    parser.add_argument("--toy", action="store_true", help="two deals, to see that it runs")
    parser.add_argument("--against", default="rule")
    asked, options = parser.parse_known_args()
    options += ["--deals", "2", "--workers", "1"] * asked.toy
    against = RIVALS.get(asked.against, asked.against)
    for bot in asked.bots:
        command.main([RIVALS.get(bot, bot), "--against", against, "--seed", "2027", *options])


if __name__ == "__main__":
    main()
