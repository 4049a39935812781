"""What a login, a deletion and a download do with a player's Solitaire."""

from django.utils.translation import ngettext

from accounts.models import User
from accounts.relations import Erased, LeftOut, Section, declare
from solitaire import records
from solitaire.models import Best, Game


def _move_games(guest: User, member: User) -> list[str]:
    """A player keeps one game of a deal: the member's, unless only the guest finished it."""
    theirs, own = Game.objects.of(guest), Game.objects.of(member)
    own.filter(finished=None, deal__in=theirs.exclude(finished=None).values("deal")).delete()
    theirs.exclude(deal__in=own.values("deal")).update(user=member, guest="")
    if not (count := theirs.count()):
        return []
    note = ngettext(
        "%(count)s Solitaire game was not kept, as this account has played the same cards.",
        "%(count)s Solitaire games were not kept, as this account has played the same cards.",
        count,
    )
    return [note % {"count": count}]


declare(
    Game,
    "user",
    login=_move_games,
    deletion=Erased(along_with=records.own_deals),
    download=Section("solitaire", records.export),
)
declare(
    Best,
    "user",
    login=LeftOut("A guest has no place on the leaderboard."),
    deletion=Erased(),
    download=LeftOut("It repeats the score of one of the games."),
)
