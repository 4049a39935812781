"""All that the site holds about one player, for "download my data"."""

from django.utils import timezone

from accounts import relations
from accounts.models import User

FORMAT = 1


def everything_about(user: User) -> dict[str, object]:
    """It holds no password, token, code or mail body, since the file may be passed around.

    Long lists are iterators, for ``json_stream``.
    """
    sections = {section.name: section.read(user) for section in relations.sections()}
    return {"format": FORMAT, "exported_at": timezone.now()} | sections
