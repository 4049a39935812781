"""What an event or a challenge asks of the club's evening that it is part of."""

from typing import Protocol


class Parent(Protocol):
    """A higher app's model, which points at them with the related name ``evening``."""

    def club_url(self) -> str: ...

    def organiser_ids(self) -> set[int]: ...

    def has_people_waiting(self) -> bool: ...

    def shows_results_to(self, user_id: int | None) -> bool: ...

    def names(self) -> dict[int, str]:
        """By user id: what the members are called in the club."""

    def admit(self, user_id: int) -> str:
        """The name that the user plays under, or a refusal."""

    @property
    def is_closed(self) -> bool:
        """Whether it has taken the results as final, so that no round may be added."""
