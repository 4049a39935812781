"""Bots and hints at a table of any variant: given a seat's view, they give actions to send."""

from cards_core.doudizhu.bots.actions import (
    choose_action,
    hinted_actions,
    likely_actions,
    simple_action,
)

__all__ = ["choose_action", "hinted_actions", "likely_actions", "simple_action"]
