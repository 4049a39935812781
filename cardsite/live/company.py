"""Which of a process's groups have listeners in other processes too.

Where the proxy sends a room's sockets to one process, its moves then need not go through Redis.
A process asks as it joins a group, and all who listen answer. Either message may be lost, so it
asks again with its first message after each minute.
"""

import time

ANSWER_SECONDS = 2
TRUSTED_SECONDS = 60


class Company:
    def __init__(self) -> None:
        self._asked_at: dict[str, float] = {}
        self._shared: set[str] = set()

    def asked(self, group: str) -> None:
        self._asked_at[group] = time.monotonic()
        self._shared.discard(group)

    def heard(self, group: str) -> None:
        if group in self._asked_at:
            self._shared.add(group)

    def left(self, group: str) -> None:
        self._asked_at.pop(group, None)
        self._shared.discard(group)

    def is_alone(self, group: str) -> bool:
        return group not in self._shared and ANSWER_SECONDS < self._age(group) <= TRUSTED_SECONDS

    def should_ask(self, group: str) -> bool:
        return self._age(group) > TRUSTED_SECONDS

    def _age(self, group: str) -> float:
        now = time.monotonic()
        return now - self._asked_at.get(group, now)
