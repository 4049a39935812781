"""The moves that a Dou Dizhu room takes."""

from typing import Annotated

from pydantic import Field

from cardsite.lobby.schemas import Action, Move

_Ranks = Annotated[str, Field(max_length=100)]


class Ready(Action):
    """Asks for the next deal. `value`, which is optional, goes into its shuffle. With `hash`, this
    is refused unless that is still the snapshot's `next_hash`.
    """

    # The player's part of the shuffle. A colon would blur where one value ends in the seed.
    value: Annotated[str, Field(pattern=r"^[!-9;-~]{0,128}$")] = ""
    hash: str | None = None


class Bid(Move):
    """In points bidding, offers 1 to 3 points to be the landlord. It must beat the last bid."""

    points: int


class Call(Move):
    """In call and rob, is the first to ask to be the landlord."""


class Rob(Move):
    """In call and rob, takes the landlord's place, and doubles the stake."""


class Double(Move):
    """Doubles a farmer's own stake or, with `landlord_double`, the landlord's against each."""


class Redouble(Move):
    """The landlord doubles again the stake of each farmer who doubled."""


class OpenHand(Move):
    """Before the first lead the landlord lays their hand face up, for twice the stake."""


class Pass(Move):
    """Declines to bid, call, rob, double or play. The leader must play."""


class Play(Move):
    """Plays `cards`, as in `["AS", "AH"]`. Where wild cards allow several readings, `as` gives the
    ranks as read, as in `"45678"`.
    """

    cards: Annotated[list[str], Field(max_length=54)]
    read_as: _Ranks | Annotated[list[_Ranks], Field(max_length=54)] | None = Field(None, alias="as")


MOVES: dict[str, type[Action]] = {
    "ready": Ready,
    "bid": Bid,
    "call": Call,
    "rob": Rob,
    "double": Double,
    "redouble": Redouble,
    "open_hand": OpenHand,
    "play": Play,
    "pass": Pass,
}
