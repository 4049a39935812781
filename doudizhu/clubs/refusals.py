"""The wording of the refusals that a club may give."""

from django.utils.translation import gettext_lazy as _

from cardsite import errors

_FORBIDDEN = {
    "kept_to_club": _("Only the club’s members can see this. Open the club’s link first."),
    "not_in_club": _("Only members of the club can do that."),
    "not_club_organiser": _("Only an organiser of the club can do that."),
    "club_not_open_to_you": _("This club is not open to you."),
}
_MISSING = {"club_not_found": _("No club has that code. Its link may have been replaced.")}
_CONFLICTS = {
    "club_full": _("A club can have up to %(limit)s members."),
    "too_many_clubs": _("You can belong to up to %(limit)s clubs."),
    "too_many_waiting": _("Too many people are waiting for an organiser. Try again later."),
    "too_many_seasons": _("A club can have up to %(limit)s seasons."),
    "seasons_overlap": _("Up to %(limit)s seasons can include the same day."),
    "too_many_results": _("A club can have up to %(evenings)s evenings and %(results)s results."),
    "last_organiser": _("A club needs an organiser. Make another member one first."),
    "cannot_organise": _("Only a member who has joined by the link can be an organiser."),
    "name_in_club": _("The club has a %(name)s already. Choose another name."),
    "place_has_account": _(
        "%(name)s has an account with a password. Log in if that is you, or choose another name."
    ),
    "two_accounts": _("Each of these two has an account with a password, so they stay apart."),
    "both_played": _("Both have a result on %(date)s. Void or reassign one of them first."),
    "has_a_result": _("%(name)s has a result at this evening already."),
    "date_has_results": _(
        "Results for %(date)s have been entered already. Correct them, or void that evening first."
    ),
    "evening_begun": _("That evening has begun already."),
    "evening_not_open": _("That evening is not open now."),
    "evening_under_way": _("That evening is still being played."),
    "no_club_challenge": _("This club has no weekly challenge."),
}
_INVALID = {
    "time_has_passed": _("That time has passed."),
    "season_backwards": _("A season’s last day can’t come before its first."),
    "scores_too_long": _(
        "The results can have up to %(lines)s lines and %(characters)s characters."
    ),
    "no_scores": _("No line has a name and a score, such as “Mei 12”."),
    "not_name_and_score": _(
        "Line %(line)s, “%(text)s”, should be one name and one score, such as “Mei -1200”."
    ),
    "title_or_score": _(
        "Line %(line)s, “%(text)s”, could be a title or a score. Delete it, or put a comma "
        "before the score."
    ),
    "unclear_header": _(
        "Line %(line)s, “%(text)s”, should head one column of names and one of scores."
    ),
    "not_a_name": _(
        "Line %(line)s: “%(text)s” is not a name. A name has up to 30 letters, digits and spaces."
    ),
    "name_twice": _("%(name)s is on line %(first)s and again on line %(line)s."),
    "unknown_names": _(
        "Not in the club: %(names)s (line %(lines)s). Check the spelling, or add them as members."
    ),
}


def register() -> None:
    for status, messages in (
        (403, _FORBIDDEN),
        (404, _MISSING),
        (409, _CONFLICTS),
        (422, _INVALID),
    ):
        errors.register(status, messages)
