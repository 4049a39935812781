"""Puts a puzzle's theme, the idea of a move and the reason for a solution into words."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from cards_core.doudizhu.puzzles.ideas import Idea, Solution
from doudizhu.card_names import name_cards, name_several

THEMES = {
    "count": pgettext_lazy("puzzle theme", "Counting"),
    "split": pgettext_lazy("puzzle theme", "Splitting"),
    "sacrifice": pgettext_lazy("puzzle theme", "Sacrificing"),
    "feed": pgettext_lazy("puzzle theme", "Feeding"),
    "block": pgettext_lazy("puzzle theme", "Blocking"),
}

# These name no card of the move.
_IDEAS = {
    "go_out": _("Look at your whole hand at once."),
    "no_choice": _("You can’t beat it."),
    "wait": _("You need not take every trick that you can."),
    "count": _("Look at their cards: you have a play that they can’t beat."),
    "split": _("Cards that belong together can also be played apart."),
    "sacrifice": _("Let them have the chance of this trick, and keep what wins the next."),
    "bomb": _("This is no time to save your strongest play."),
    "feed": _("Your partner is the one who can go out. What could they play on?"),
    "block": _("The landlord plays next. Don’t let them shed anything cheaply."),
}
_REASONS = {
    "go_out": _("You can go out with %(move)s."),
    "no_choice": _("You can’t beat it."),
    "wait": _("Passing keeps your cards together for a better moment."),
    "count": _("They can’t beat %(move)s."),
    "split": _("Playing %(move)s splits your %(cards)s, so those cards work twice."),
    "sacrifice": _("They can beat %(move)s, but your side keeps what takes the lead back."),
    "bomb": _("Playing %(move)s takes the lead when you need it."),
    "feed": _("Playing %(move)s lets your partner play %(cards)s, and go out in the end."),
    "block": _("Playing %(move)s blocks: on your lowest, the landlord could shed %(cards)s."),
}


def hint_at(idea: Idea) -> str:
    return str(_IDEAS[idea.name])


def explain(solution: Solution) -> str:
    idea = solution.idea
    names = {"move": name_cards(idea.move), "cards": name_cards(idea.cards)}
    sentences = [_REASONS[idea.name] % names]
    if plays := list(dict.fromkeys(solution.unbeatable))[:3]:
        sentences.append(_("Later, nothing beats %(plays)s.") % {"plays": name_several(plays)})
    if solution.trap:
        obvious, answer = map(name_cards, solution.trap)
        names = {"obvious": obvious, "answer": answer}
        sentences.append(_("Playing %(obvious)s instead lets them in with %(answer)s.") % names)
    return " ".join(sentences)
