"""A club of 500 after five years, beside a new one: ``python -m tests.benchmarks.clubs``.

The new club has 25 members and a month of evenings. Each of the old one's 260 evenings has 60
players, and it has a season a quarter. Both are asked in turn, through a real server.
"""

import statistics
import sys
import tempfile
import time

from tests.harness.site import Site, copy_prepared_data

_FILL = """
from datetime import timedelta
from random import Random
from django.db import transaction
from django.utils import timezone
from accounts.models import User
from doudizhu.clubs import results
from doudizhu.clubs.models import Club, Member

random, club, today = Random(1), Club.objects.get(code={code!r}), timezone.localdate()
with transaction.atomic():
    names = [f"{{club.name}} {{number}}" for number in range({members} - 1)]
    users = User.objects.bulk_create(User(username=name, name_key=name) for name in names)
    Member.objects.bulk_create(
        Member(club=club, user=user, name=user.username, name_key=user.name_key) for user in users
    )
    places = list(club.members.values_list("pk", flat=True))
    for week in range({weeks}):
        day = today - timedelta(weeks=week)
        evening = club.evenings.create(kind="cards", state="closed", date=day)
        players = random.sample(places, min(60, len(places)))
        results.store(club, evening, [results.Score(p, random.randint(-40, 40)) for p in players])
        evening.save()
        if week % 13 == 0:
            first_day = day - timedelta(days=90)
            club.seasons.create(name=str(day), first_day=first_day, last_day=day, best=8)
    club.save()
"""
_NEW_RESULTS = """
from django.utils import timezone
from doudizhu.clubs.models import Club
for club in Club.objects.all():
    club.note_new_results(timezone.localdate())
    club.save()
"""


def open_club(site, organiser, name, members, weeks):
    code = site.api(organiser, "POST", "doudizhu/clubs", {"name": name}).json()["code"]
    schedule = {"starts": "2020-01-03T19:00"}
    site.api(organiser, "POST", f"doudizhu/clubs/{code}/schedule", schedule).raise_for_status()
    site.python(_FILL.format(code=code, members=members, weeks=weeks))
    return code


def run(site, members, weeks, repeats):
    (organiser,) = site.players("organiser")
    codes = (
        open_club(site, organiser, "new", 25, 4),
        open_club(site, organiser, "old", members, weeks),
    )
    site.http.cookies.set("sessionid", organiser.session)

    def milliseconds(path):
        began = time.perf_counter()
        site.http.get(path).raise_for_status()
        return 1000 * (time.perf_counter() - began)

    def report(label, path, before=lambda: None, times=repeats):
        pairs = [
            (before(), [milliseconds(path.format(code)) for code in codes])[1] for _ in range(times)
        ]
        new, old = map(statistics.median, zip(*pairs, strict=True))
        print(f"| {label} | {new:.1f} | {old:.1f} | {old / new:.2f} |")

    print("| median, ms | new club | old club | ratio |")
    report("The club's page", "/clubs/{}/")
    report("The season's table", "/clubs/{}/season/")
    changed = {"before": lambda: site.python(_NEW_RESULTS), "times": repeats // 3}
    report("The table, first read after a result", "/clubs/{}/season/", **changed)
    report("The API, with every season's table", "/api/v1/doudizhu/clubs/{}", times=repeats // 3)


def main():
    size = (40, 14, 3) if "--toy" in sys.argv else (500, 260, 45)
    with tempfile.TemporaryDirectory() as folder:
        site = Site(copy_prepared_data(folder), CARDSITE_SEARCH_WORKERS="0").start()
        try:
            run(site, *size)
        finally:
            site.stop()


if __name__ == "__main__":
    main()
