"""The wording of the refusals that an event may give."""

from django.utils.translation import gettext_lazy as _

from cardsite import errors


def register() -> None:
    errors.register(
        403,
        {
            "not_organiser": _("Only the organiser can do that."),
            "event_not_open_to_you": _("This event is not open to you."),
            "removed_from_event": _("The organiser has removed you from this event."),
            "event_for_members": _("This event is for members. Sign up or log in to join it."),
            "event_needs_invitation": _(
                "This event’s link was withdrawn. Ask a player for a new one."
            ),
            "deal_held": _("These cards are shown once every table has played them."),
        },
    )
    errors.register(
        404,
        {
            "event_not_found": _("No event has that code."),
            "not_in_event": _("That player is not in this event."),
            "not_duplicate": _("This is not a duplicate event, so each table had its own cards."),
        },
    )
    errors.register(
        409,
        {
            "event_full": _("This event is full: it takes %(limit)s players."),
            "event_started": _("This event has started already."),
            "event_not_started": _("This event has not started yet."),
            "event_finished": _("This event is over."),
            "too_few_players": _("An event needs at least %(limit)s players."),
            "too_many_rounds": _("An event can have up to %(limit)s rounds."),
            "round_not_over": _("Some tables are still playing this round."),
            "table_not_playing": _("That table is not playing now."),
        },
    )
