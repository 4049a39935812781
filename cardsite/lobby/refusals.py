"""The wording of the refusals that any table game may give."""

from django.utils.translation import gettext_lazy as _

from cardsite import errors


def register() -> None:
    errors.register(
        403,
        {
            "not_allowed": _("This room is not open to you."),
            "removed_by_host": _("The host has removed you from this room."),
            "needs_invitation": _("This room’s link was withdrawn. Ask a player for a new one."),
            "members_only": _("This room is for members. Sign up or log in to join it."),
            "guest_phrases_only": _("In a public room, guests can send the quick phrases only."),
            "not_seated": _("You have no seat in this room."),
            "not_host": _("Only the host can do that."),
            "spectator_silent": _("Only the players can chat while a game is being played."),
        },
    )
    errors.register(
        404,
        {
            "room_not_found": _("No room has that code."),
            "room_closed": _("This room has closed."),
            "no_such_line": _("That message is not in this room’s chat."),
        },
    )
    errors.register(
        409,
        {
            "room_full": _("This room is full."),
            "not_your_turn": _("It is not your turn."),
            "stale_turn": _("Too late: that turn is over."),
            "wrong_phase": _("That can’t be done at this point in the game."),
            "in_play": _("Wait until the game in hand is over."),
            "id_reused": _("That id was already used for a different action."),
            "seat_empty": _("Nobody is in that seat."),
            "paused": _("The game is paused."),
            "no_pause_in_public": _("Only a private room can be paused."),
            "no_auto_play": _("In a challenge, nobody can play for you."),
            "standing_is_private": _("A club’s table can’t be listed in the lobby."),
            "not_stalled": _("Give them a little longer."),
            "no_bench": _("This table has no bench."),
            "not_on_bench": _("That player is not on the bench."),
            "seat_taken": _("That seat is taken."),
        },
    )
    errors.register(
        422,
        {
            "unknown_game": _("There is no game called “%(game)s”."),
            "chat_empty": _("Type a message first."),
            "chat_too_long": _("A message can have up to %(limit)s characters."),
        },
    )
    errors.register(
        429,
        {
            "too_many_guesses": _("Too many wrong codes. Wait a minute, then try again."),
            "chat_too_fast": _("You are sending messages too quickly. Wait a moment."),
        },
    )
