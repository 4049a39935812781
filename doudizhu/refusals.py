"""The wording of Dou Dizhu's refusals."""

from django.utils.translation import gettext_lazy as _

# The table shows these while cards are being selected, before anything is sent.
ILLEGAL_PLAYS = {
    "no_cards": _("Choose the cards to play."),
    "illegal_play": _("These cards don’t make a play."),
    "chain_too_short": _("Too short: a straight needs five ranks in a row, and pairs need three."),
    "chain_past_ace": _("A run goes from 3 to ace: it can’t hold a 2 or a joker."),
    "kicker_in_body": _("A kicker can’t be of the same rank as the cards that carry it."),
    "kicker_both_jokers": _("The two jokers can’t both be kickers."),
    "kicker_four_of_rank": _("Four of a rank can’t be kickers."),
    "kicker_extends_chain": _("A triple that would lengthen the plane can’t be its kickers."),
    "not_with_two_decks": _(
        "With four players only a triple takes a kicker, which is a pair, and the rocket is all "
        "four jokers."
    ),
    "wrong_shape": _("Answer with the same kind of play and as many cards, or with a bomb."),
    "too_low": _("That is too low to beat the last play."),
}


REFUSALS = {
    422: {
        **ILLEGAL_PLAYS,
        "card_not_held": _("You don’t hold %(card)s."),
        "card_named_twice": _("%(card)s is named twice."),
        "ambiguous_play": _("These cards can be read as %(readings)s. Say which, in “as”."),
        "not_a_reading": _("These cards can’t be read as those ranks."),
        "bad_bid": _("Bid from %(lowest)s to 3 points, or pass."),
    },
    409: {
        "leader_must_play": _("You lead, so you can’t pass."),
        "stale_hash": _("That hash is not the next deal’s. Say you are ready again."),
        "no_puzzle": _("Open a puzzle first."),
        "puzzle_over": _("This puzzle is over. Try it again, or open the next."),
        "nothing_to_take_back": _("There is no move to take back."),
        "hints_off": _("Hints are off in this room."),
    },
    403: {
        "replay_private": _("This deal was private, and none of its players has shared it."),
        "not_your_deal": _("Only a deal’s own players can do that."),
    },
}
