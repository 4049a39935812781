"""Puts a review into words: why each move was worse, the verdict on the bid, and the sum."""

from collections.abc import Collection

from django.utils.translation import gettext, ngettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from cards_core.doudizhu import review
from cards_core.doudizhu.review import BidVerdict, Judgement
from doudizhu.card_names import name_cards, name_several

# A deal with no marks is praised from this accuracy and this many choices.
_PRAISED_ACCURACY, _PRAISED_CHOICES = 90, 3

_TOO_EASY = _("Your side left them %(under)s to go out on. Better was %(better)s.")
_BREAKS = _("This breaks %(cards)s.")
REASONS = {
    "could_go_out": _("You could have gone out at once, with %(better)s."),
    "sure_win": _("Count the cards: after %(better)s, nobody could have stopped you."),
    "over_partner": _("Your partner was winning with %(to_beat)s, and you spent %(played)s."),
    "rival_one_card": _TOO_EASY,
    "rival_two_cards": _TOO_EASY,
    "feed_partner": _("Lead %(better)s, for your partner to go out on."),
    "needed_bomb": _("This was the moment for %(better)s."),
    "early_bomb": _("That spent %(played)s before you needed it."),
    "shield_partner": _(
        "The landlord was next, and had only %(to_beat)s to beat. "
        "Playing %(better)s makes them pay more."
    ),
    "rival_nearly_out": _("Your pass let %(to_beat)s stand, and %(better)s would have beaten it."),
    "free_discard": _("Your %(better)s fits no pair or straight, and this was a turn to shed it."),
    "gave_way": _("Your pass let %(to_beat)s stand, and %(better)s would have beaten it."),
    "kept_passing": _(
        "This was one of %(count)s passes in a row, and a hand that waits for ever never goes "
        "out. Here %(better)s beats %(to_beat)s."
    ),
    "breaks_rocket": _BREAKS,
    "breaks_bomb": _BREAKS,
    "breaks_plane": _BREAKS,
    "breaks_pair_straight": _BREAKS,
    "breaks_straight": _BREAKS,
    "breaks_triple": _BREAKS,
    "breaks_pair": _BREAKS,
    "spent_high_cards": _("That spent %(cards)s, which could have won the lead back later."),
    "wrong_kicker": _("The right play, but add %(instead)s to it and keep %(cards)s."),
    "too_high": _("Playing %(better)s would have done, and kept %(played)s for later."),
    "too_low": _("It was easy to beat %(played)s. Playing %(better)s makes them pay more."),
    "keeps_lead": _("They might top %(played)s. No play of its kind could top %(better)s."),
    "more_cards": _("Playing %(better)s sheds %(count)s cards, and yours shed %(fewer)s."),
    "way_back": _("Lead %(better)s: you keep %(cards)s to win the lead back."),
    "harder_hand": _("That leaves %(loose)s to be played alone, and %(better)s does not."),
    "better_to_wait": _("It was better to keep %(played)s than to beat %(to_beat)s."),
    "wins_more_often": _("Played out many times, %(better)s won more often than %(played)s."),
}
_STRANDS = _("This breaks %(cards)s and strands your %(loose)s.")
_LANDLORD_HAS = ngettext_lazy(
    "The landlord had %(left)s card left.", "The landlord had %(left)s cards left.", "left"
)
_FARMER_HAS = ngettext_lazy(
    "A farmer had %(left)s card left.", "A farmer had %(left)s cards left.", "left"
)
_PARTNER_HAS = ngettext_lazy(
    "Your partner had %(left)s card left.", "Your partner had %(left)s cards left.", "left"
)


def explain(turn: Judgement, played: str, *, is_landlord: bool) -> str:
    """It is empty for a turn with no better move."""
    if turn.better is None:
        return ""
    facts = {"played": played, "better": turn.better, **turn.facts}
    words = {name: _name(name, fact) for name, fact in facts.items()}
    # A review that 0.2.0 stored has reasons, but not the cards that they are about.
    reason = turn.reason if turn.reason and turn.facts else "wins_more_often"
    sentences: list[StrOrPromise] = [REASONS[reason]]
    if reason.startswith("breaks_") and turn.facts["loose"]:
        sentences = [_STRANDS]
    if "left" in facts:
        rival = _FARMER_HAS if is_landlord else _LANDLORD_HAS
        sentences.insert(0, _PARTNER_HAS if reason == "feed_partner" else rival)
    if "held" in facts and reason not in ("could_go_out", "sure_win"):
        sentences.append(_("They held %(held)s: %(better)s wins by force, and your move loses."))
    return " ".join(sentence % words for sentence in sentences)


def _name(name: str, fact: object) -> object:
    if not isinstance(fact, str):
        return fact
    if not fact:
        return gettext("a pass")
    return name_several(fact) if name == "loose" else name_cards(fact)


def explain_bid(bid: BidVerdict) -> str:
    verdicts = {
        "sound_bid": _("A sound bid."),
        "sound_pass": _("A sound pass."),
        "too_bold": _("Too bold."),
        "too_timid": _("Too timid."),
    }
    if not bid.before:
        before = gettext("Nobody had bid before you.")
    elif bid.offer == "bid":
        before = gettext("The bid before yours was %(points)s.") % {"points": bid.before}
    else:
        before = gettext("Robbing would make the stake %(stake)s.") % {"stake": 2**bid.before}
    names = {"bid": _("bidding %(points)s"), "call": _("calling"), "rob": _("robbing")}
    said, other = (
        names[bid.offer] % {"points": each} if each else _("passing")
        for each in (bid.said, bid.other)
    )
    values = _(
        "With your hand, %(said)s averages %(points)s points, and %(other)s averages %(instead)s."
    )
    points, instead = (f"{each:+.1f}".replace("-", "−") for each in bid[-2:])
    words = {"said": said, "other": other, "points": points, "instead": instead}
    return f"{verdicts[bid.verdict]} {before} {values % words}"


def sum_up(turns: Collection[Judgement], made_for_player: int, *, has_won: bool) -> str:
    hinted = sum(turn.is_hinted for turn in turns)
    choices = [turn for turn in turns if turn.has_choice and not turn.is_hinted]
    marks = [turn for turn in turns if review.grade(turn)]
    passes = sum(turn.is_pass for turn in marks)
    is_praised = len(choices) >= _PRAISED_CHOICES and (
        (review.accuracy(turns) or 0) >= _PRAISED_ACCURACY
        and not all(turn.is_pass for turn in choices)
    )
    if marks:
        sentences = [
            ngettext(
                "%(count)s turn had a better play.",
                "%(count)s turns had a better play.",
                len(marks),
            )
            % {"count": len(marks)}
        ]
    elif not choices:
        sentences = [gettext("You made no choice of your own in this deal.")]
    elif not is_praised:
        sentences = [gettext("No turn had a clearly better play.")]
    elif has_won:
        sentences = [gettext("Well played: you gave nothing away.")]
    else:
        sentences = [gettext("You lost, but no turn had a clearly better play.")]
    if 0 < len(choices) < _PRAISED_CHOICES:
        text = ngettext(
            "You had only %(count)s choice to make.",
            "You had only %(count)s choices to make.",
            len(choices),
        )
        sentences.insert(0, text % {"count": len(choices)})
    if passes > 1:
        sentences.append(gettext("%(count)s of them were passes.") % {"count": passes})
    if hinted:
        text = ngettext(
            "%(count)s move came from Hint, and earns nothing.",
            "%(count)s moves came from Hint, and earn nothing.",
            hinted,
        )
        sentences.append(text % {"count": hinted})
    if made_for_player:
        text = ngettext(
            "%(count)s turn was made for you, and is not judged.",
            "%(count)s turns were made for you, and are not judged.",
            made_for_player,
        )
        sentences.append(text % {"count": made_for_player})
    return " ".join(sentences)
