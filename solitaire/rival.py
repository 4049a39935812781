"""Asks the rival for its own grid of a deal, and for hints.

Both go to the compute pool's background lane, so that they never hold up a bot's move in a room.
There a hint goes first, since its player can do nothing else meanwhile.
"""

import logging
from concurrent.futures import BrokenExecutor, CancelledError, Future
from contextlib import suppress
from datetime import timedelta
from functools import partial

from django.db import connection
from django.utils import timezone

from cards_core import Refusal
from cards_core import solitaire as rules
from cards_core.solitaire import bots
from cardsite.live import compute
from cardsite.live.database import write_from_thread
from solitaire import games
from solitaire.models import Deal, Game, write_squares

logger = logging.getLogger(__name__)

ASK_AGAIN_AFTER = timedelta(seconds=30)

# Deals that this process has queued. However slow the lane, it gets no deal twice.
_queued: set[int] = set()


def ask_to_play(game: Game) -> None:
    """Sets the rival to work, unless it is. Work that a restart lost is asked for again."""
    deal, now = game.deal, timezone.now()
    was_just_asked = deal.rival_asked and now - deal.rival_asked < ASK_AGAIN_AFTER
    if deal.rival_squares or was_just_asked or deal.pk in _queued:
        return
    # Several pages may be waiting for this deal: only one of them moves the time on.
    as_read = Deal.objects.filter(pk=deal.pk, rival_asked=deal.rival_asked)
    if write_from_thread(as_read.update, rival_asked=now):
        with suppress(Refusal):  # The lane is full, and the page will ask again.
            play = partial(bots.play_deal, deal.cards.split(), deal.scoring, deal.pk)
            job = compute.background.schedule(play, can_wait=True, user_id=game.user_id)
            _queued.add(deal.pk)
            job.add_done_callback(partial(_store, deal.pk))


def _store(deal_id: int, job: Future[list[int]]) -> None:
    try:
        squares = write_squares(job.result())
        unplayed = Deal.objects.filter(pk=deal_id, rival_squares="")
        write_from_thread(unplayed.update, rival_squares=squares)
    except (BrokenExecutor, CancelledError):
        logger.info("The rival was stopped before it finished deal %s", deal_id)
    finally:
        _queued.discard(deal_id)
        if not connection.in_atomic_block:  # The pool's thread must not keep a connection.
            connection.close()


def hint(game: Game, turn: int) -> int:
    """The square where the rival would put the card in hand."""
    if game.kind != Game.Kind.PRACTICE:
        raise Refusal("hints_need_practice")
    games.check_turn(game, turn)
    seen = rules.view(game.state)
    assert seen.card is not None
    square = compute.background.ask(
        game.user_id,
        bots.choose_square,
        seen.grid,
        seen.card,
        scoring=game.scoring,
        seed=game.deal_id,
    )
    if not game.hinted:
        write_from_thread(Game.objects.filter(pk=game.pk).update, hinted=True)
    return square
