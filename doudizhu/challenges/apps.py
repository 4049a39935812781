"""Connects challenges to the tables, accounts and the home page, and starts their duties."""

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

_REFUSALS = {
    403: {
        "cards_held": _("Others have yet to play these cards. Wait until their challenge closes."),
        "deal_not_finished": _(
            "Until the challenge closes, only those who finished a deal see it."
        ),
        "challenge_for_members": _("You need an account to play these deals."),
        "challenge_not_allowed": _("You can’t take part in this challenge."),
        "not_your_challenge": _("Only its opener can withdraw a challenge."),
    },
    404: {"challenge_not_found": _("No challenge has that code. It may have been withdrawn.")},
    409: {
        "challenge_closed": _("This challenge has closed."),
        "challenge_taken_up": _("Others have played this challenge, so it runs to its end."),
        "no_deals_left": _("You have played every deal of this challenge."),
        "par_pending": _("The results are still being worked out. Try again in a moment."),
    },
    429: {
        "too_many_challenges": _("Too many new challenges. Try again in %(minutes)s min."),
        "too_many_challenge_deals": _("Too many deals in one hour. Try again in %(minutes)s min."),
    },
}


class ChallengesConfig(AppConfig):
    name = "doudizhu.challenges"
    verbose_name = _("Challenges")

    def ready(self) -> None:
        from accounts import registry
        from cardsite import errors
        from cardsite.live import periodic
        from cardsite.lobby.pages import home_items
        from cardsite.lobby.play import codes
        from doudizhu import signals
        from doudizhu.challenges import attempts, closing, finding, par, ratings
        from doudizhu.challenges.models import Challenge

        for status, messages in _REFUSALS.items():
            errors.register(status, messages)
        signals.deal_finished.connect(attempts.on_deal_finished)
        signals.table_closing.connect(attempts.on_table_closing)
        periodic.every(0.5, par.work)
        periodic.every(2, closing.work)
        codes.register(Challenge.objects.all())
        registry.invitation_kinds["challenge"] = finding.ChallengeInvitation()
        registry.profile_panels.append(
            registry.ProfilePanel(
                "challenges/profile_panel.html", lambda _, user: ratings.summary(user.pk), order=9
            )
        )
        home_items.add_waiting(finding.waiting, game="doudizhu")
        home_items.add_today(finding.today, game="doudizhu", order=10)
        home_items.places.append(
            home_items.Place(
                pgettext_lazy("place", "Today"),
                "doudizhu:challenges:today",
                "calendar",
                order=20,
                game="doudizhu",
                paths=("/doudizhu/challenges/", "/doudizhu/rated/"),
            )
        )
