"""What a login, a deletion and a download do with a player's deals and totals."""

from accounts.relations import Erased, LeftOut, Section, Unlinked, declare
from doudizhu import profiles, results
from doudizhu.models import Part, Standing

_DEALS = Section("doudizhu", profiles.export)

declare(Part, "user", login=results.move_guest, deletion=Unlinked(), download=_DEALS)
declare(
    Standing,
    "user",
    login=LeftOut("Each deal that moves is added to the member's totals."),
    deletion=Erased(),
    download=_DEALS,
)
