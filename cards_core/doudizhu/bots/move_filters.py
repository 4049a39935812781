"""The moves that bots and hints choose among: take a sure win, and be a good partner."""

from cards_core.doudizhu.bots.certainty import can_be_followed, free_bombs, sure_wins
from cards_core.doudizhu.bots.view import Move, View
from cards_core.doudizhu.plays import ACE, RANKS, Play
from cards_core.doudizhu.position import LANDLORD


def allowed_moves(view: View) -> list[Move]:
    """The legal moves that pass the filters; there is always one."""
    plays = view.plays
    if bombs := free_bombs(view, plays):
        return [*bombs]
    if doublings := sure_wins(view, plays):
        wins = [play for play in doublings if doublings[play] == max(doublings.values())]
        if last := list(filter(view.goes_out, wins)):
            return [*last]
        return [*(_not_singles(wins) or wins if 1 in view.rivals_left else wins)]
    if view.to_beat is None:
        return [*(plays if view.partner is None else _farmer_leads(view, view.partner, plays))]
    if view.follows_partner:
        return _after_partner(view, view.to_beat, plays)
    return [None, *plays]


def _not_singles(plays: list[Play]) -> list[Play]:
    return [play for play in plays if play.kind != "single"]


def _after_partner(view: View, top: Play, plays: list[Play]) -> list[Move]:
    """A partner's play is never bombed, and is beaten only while the landlord may yet take it."""
    landlord_has_passed = view.owner is not None and view.owner > view.seat
    landlord_may_go_out = view.left[LANDLORD] == len(top.ranks)
    is_high = top.low >= ACE or top.kind == "bomb"
    if landlord_has_passed or not can_be_followed(top, view):
        return [None]
    if is_high and not landlord_may_go_out:
        return [None]
    moves: list[Move] = [None, *(play for play in plays if play.same_shape(top))]
    if view.left[LANDLORD] > 1 or view.next_seat != LANDLORD:
        return moves
    # The landlord's last card is next: shut out as many of the unseen cards as can be.
    outs = {move: sum(RANKS.index(r) > (move or top).low for r in view.unseen) for move in moves}
    return [move for move in moves if outs[move] == min(outs.values())]


def _farmer_leads(view: View, partner: int, plays: list[Play]) -> list[Play]:
    """Feed a partner who is nearly out, and starve a landlord who is."""
    singles = [play for play in plays if play.kind == "single"]
    singles.sort(key=lambda play: play.low)
    partner_is_next = view.next_seat == partner
    partner_left = view.left[partner]
    if partner_is_next and partner_left == 1 and singles[0].low < RANKS.index(view.unseen[0]):
        return singles[:1]
    if view.left[LANDLORD] == 1:
        others = _not_singles(plays)
        if others:
            return others
        return singles if partner_is_next and partner_left == 1 else singles[-1:]
    if partner_left == 1:
        food = [play for play in singles if play.low < RANKS.index(view.unseen[-1])]
        return (food[:1] if partner_is_next else food) or plays
    if partner_left == 2 and partner_is_next:
        return [play for play in plays if _feeds_two_cards(play, view.unseen)] or plays
    return plays


def _feeds_two_cards(play: Play, unseen: str) -> bool:
    width = len(play.ranks)
    return width <= 2 and any(rank * width in unseen for rank in RANKS[play.low + 1 :])
