"""The schedule in two real servers that share PostgreSQL, and across their restart."""

from datetime import UTC, datetime, timedelta

from tests.cluster.cluster import Cluster
from tests.harness.waiting import wait_until

CLUBS = 8
OPENED = "SELECT club_id FROM clubs_evening WHERE state = 'open' ORDER BY 1"
SETTLED = "SELECT count(*) = 0 FROM clubs_evening WHERE due_at <= now()"
# As if the site had been down while that time passed.
AGE = """
    WITH aged AS (
        UPDATE clubs_club SET hour = hour - interval '{hours} hours',
            first_day = (first_day + hour - interval '{hours} hours')::date,
            planned_until = planned_until - interval '{hours} hours'
        WHERE id = {club}
    )
    UPDATE clubs_evening SET starts_at = starts_at - interval '{hours} hours',
        due_at = due_at - interval '{hours} hours'
    WHERE club_id = {club} RETURNING id
"""


def test_each_evening_opens_once_late_or_not_at_all(make_site, postgres, redis):
    with Cluster(make_site, postgres, redis) as cluster:
        one, other = cluster.sites
        players = one.players(*(f"player{number}" for number in range(CLUBS)))

        def call(site, player, path, body=None, method="POST"):
            return site.api(player, method, f"doudizhu/{path}", body).raise_for_status().json()

        def counts(table):
            wait_until(lambda: cluster.query(SETTLED) == [(True,)], what="the clubs' clock")
            return cluster.query(f"SELECT count(*) FROM {table}")[0][0]

        paths = []
        for number, player in enumerate(players):
            club = call(one, player, "clubs", {"name": "Friday", "time_zone": "UTC"})
            starts = datetime.now(UTC) + timedelta(hours=0.5 if number < 2 else 5)
            paths.append(f"clubs/{club['code']}")
            call(other, player, f"{paths[-1]}/schedule", {"starts": f"{starts:%FT%R}"})
        assert counts("events_event") == 2
        event = call(one, players[0], paths[0], method="GET")["event"]
        for player in players[:3]:
            call(other, player, f"{paths[0]}/join")
            call(one, player, f"events/{event}/join")

        for site in cluster.sites:
            site.kill()
        for club, hours in enumerate([1, 1, 6, 6, 6, 6, 9, 24 * 20], start=1):
            cluster.query(AGE.format(club=club, hours=hours))
        cluster.__enter__()
        assert counts("events_event") == 6
        assert cluster.query(OPENED) == [(club,) for club in range(1, 7)]
        assert (counts("clubs_evening"), counts("events_roundtable")) == (12 * CLUBS, 1)
    assert not any("Traceback" in site.log for site in cluster.sites)
