"""The wording of this app's refusals."""

from django.utils.translation import gettext_lazy as _

from accounts.models.users import BAD_NAME, NAME_TAKEN
from cardsite import errors

errors.register(
    400,
    {
        "no_addresses": _("Type at least one email address."),
        "bad_address": _("“%(text)s” is not an email address."),
        "too_many_addresses": _("Invite at most %(limit)s addresses at a time."),
        "address_list_too_long": _("That list is too long."),
        "bad_name": BAD_NAME,
        "name_too_long": _("A name can have at most %(limit)s characters."),
        "unknown_avatar": _("There is no such avatar."),
        "own_account": _("That is you."),
    },
)
errors.register(
    403,
    {
        "guests_off": _("This site takes no guests. Log in to play."),
        "needs_account": _("Guests cannot do that. Choose “Keep my games” to get an account."),
        "signup_closed": _("This site is not taking new players."),
        "signup_needs_invitation": _("New players need an invitation. Ask a friend for theirs."),
        "members_only_invitation": _("This is for players with an account."),
        "invitation_not_yours": _("This invitation is for someone else."),
        "inviter_not_member": _("Only those who are playing can invite others."),
        "address_unverified": _("Verify your own address before you invite by email."),
        "no_mail_server": _("This site sends no mail. Pass on the link instead."),
        "friend_kept_out": _("%(name)s can’t join this one."),
        "not_a_friend": _("You can invite only your friends by name."),
        "friendship_blocked": _("You cannot send this player a friend request."),
    },
)
errors.register(
    404,
    {
        "unknown_player": _("No player is called “%(name)s”."),
        "unknown_invitation": _(
            "There is no such invitation. It may be old, or the link may be cut short."
        ),
    },
)
errors.register(
    409,
    {
        "name_taken": NAME_TAKEN,
        "no_friend_request": _("That friend request has been withdrawn."),
        "too_many_friends": _("A player can have at most %(limit)s friends and requests."),
        "too_many_tokens": _("You can have at most %(limit)s tokens. Revoke one first."),
    },
)
errors.register(
    410,
    {
        "invitation_withdrawn": _("This invitation has been withdrawn."),
        "invitation_expired": _("This invitation has expired. Ask for a new one."),
        "device_link_spent": _(
            "This link is used or over ten minutes old. Make a new one on the other device."
        ),
        "invitation_used": _("This invitation has been used already."),
    },
)
errors.register(
    429,
    {
        "too_many_tries": _("That was too many tries. Try again in %(minutes)s min."),
        "too_many_passwords": _(
            "That was too many wrong passwords. Try again in %(minutes)s min, or reset it."
        ),
        "sender_mail_limit": _(
            "You can email %(limit)s invitations a day, and have %(left)s left. "
            "Pass on the link instead."
        ),
        "verification_sent_lately": _(
            "A link was sent a short while ago. Look in your spam folder, or ask again in 3 min."
        ),
        "site_mail_limit": _("This site can email no more invitations today. Pass on the link."),
    },
)
