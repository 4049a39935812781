"""Bots' strength in the arena, against RLCard's rule agent or the first release's strong bot.

python -m tests.benchmarks.doudizhu.strength BOT ... [--against rule|first|BOT] [arena's options]
"""

import argparse

from doudizhu.arena import command

RIVALS = {
    "rule": "tests.benchmarks.doudizhu.rule_agent:play",
    "first": "tests.benchmarks.doudizhu.first_release:play",
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs="+")
    parser.add_argument("--against", default="rule")
    asked, options = parser.parse_known_args()
    against = RIVALS.get(asked.against, asked.against)
    for bot in asked.bots:
        command.main([RIVALS.get(bot, bot), "--against", against, "--seed", "2026", *options])


if __name__ == "__main__":
    main()
