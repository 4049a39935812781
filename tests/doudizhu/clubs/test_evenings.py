"""The schedule, and an evening from its reminder to its results."""

from datetime import timedelta

import icalendar
import pytest
from allauth.account.models import EmailAddress
from django.test import Client
from django.utils import timezone

from accounts.logins import Caller
from accounts.models import Mail
from cards_core import Refusal
from cards_core.competition import solo
from cards_core.competition.seasons import percentages
from cardsite.lobby.play import rooms, store
from cardsite.lobby.play.changes import change
from cardsite.lobby.seats import access
from doudizhu.challenges import closing
from doudizhu.clubs import clock, lifecycle, reminders, weekly_challenge
from doudizhu.clubs.models import Evening
from doudizhu.events.models import Event, PlayedDeal
from tests.doudizhu.challenges.players import Player, quick_bot_action, work_out_par


def first_evening(club):
    return club.row.evenings.order_by("starts_at").first()


def check_in(club, users=None):
    for user in users or club.users:
        club.tap("join", user=user)


def test_the_hour_stays_on_the_clubs_clock_through_summer_time(club, client):
    times = club.schedule()["next_evenings"]
    assert times[:3] == ["2027-03-19T19:00:00Z", "2027-03-26T19:00:00Z", "2027-04-02T18:00:00Z"]
    feed = client.get(f"/api/v1/doudizhu/clubs/{club.row.code}/calendar.ics")
    entries = icalendar.Calendar.from_ical(feed.content).walk("VEVENT")
    assert [f"{each['dtstart'].dt:%FT%TZ}" for each in entries] == times
    assert len({each["uid"] for each in entries}) == 12


@pytest.mark.parametrize(
    ("starts", "every_weeks", "expected"),
    [
        ("2027-03-28T01:30", 1, ["2027-03-28T01:30:00Z", "2027-04-04T00:30:00Z"]),  # No such time.
        ("2021-01-01T19:00", 2, ["2027-03-19T19:00:00Z", "2027-04-02T18:00:00Z"]),
        ("2027-03-19T19:00", None, ["2027-03-19T19:00:00Z"]),
    ],
)
def test_other_schedules(club, starts, every_weeks, expected):
    assert club.schedule(starts, every_weeks=every_weeks)["next_evenings"][:2] == expected


def test_a_bad_schedule_is_refused_by_name_and_changes_nothing(club):
    before = club.schedule()["next_evenings"]
    for field, value in [("starts", "2027-03-19T19:00Z"), ("every_weeks", 0), ("rounds", 21)]:
        body = {"starts": "2027-03-20T19:00", field: value}
        assert field in club.api("schedule", body).json()["message"]
    past = {"starts": "2026-01-01T19:00", "every_weeks": None}
    assert club.refusal("schedule", past) == "time_has_passed"
    assert club.refusal("schedule", past, club.users[1]) == "not_club_organiser"
    assert club.view()["next_evenings"] == before


def test_an_evening_opens_starts_and_counts_by_itself(club, outsider):
    club.schedule()
    assert "Coming (1): Bo" in club.tap("coming", first_evening(club), club.users[1])
    assert "Friday cards" in club.client().get("/", follow=True).text
    club.go_to("2027-03-19T17:59:00Z")
    assert club.view()["event"] is None
    club.go_to("2027-03-19T18:00:00Z")
    event = f"/api/v1/doudizhu/events/{club.view()['event']}"
    assert club.client(outsider).post(f"{event}/join").json()["code"] == "not_in_club"
    check_in(club, club.users[:2])
    club.go_to("2027-03-19T19:05:00Z")
    assert Event.objects.get().is_open
    check_in(club)
    club.go_to(timezone.now())
    played = club.play()
    scores = {each.username: each.score for each in played.entrants.all()}
    assert {name: total for _, name, total in club.table()} == percentages(scores)
    club.go_to("2027-03-20T12:00:00Z")
    assert (first_evening(club).is_closed, len(club.view()["next_evenings"])) == (True, 12)
    assert played.code not in club.client(outsider).get(club.organiser.get_absolute_url()).text


def test_any_organiser_runs_the_event_and_one_more_round_replaces_its_results(club):
    club.schedule(starts_with=None)
    club.go_to("2027-03-19T19:10:00Z")
    check_in(club)
    club.go_to(timezone.now())
    second = club.users[1]
    assert "Only the organiser" in club.tap("start", user=second)
    club.tap("promote", club.member("Bo"))
    club.tap("start", user=second)
    event = club.play()
    assert club.client(second).post(f"{event.get_absolute_url()}add-round/").status_code == 302
    club.go_to("2027-03-19T19:11:00Z")
    result = first_evening(club).results.first()
    fields = {"member": result.member_id, "score": 1, "reason": "Early"}
    assert "still being played" in club.send(f"results/{result.pk}/", **fields)
    club.play()
    stored = {each.member.name: each.score for each in first_evening(club).results.all()}
    assert stored == {each.username: each.score for each in event.entrants.all()}
    assert {each.deals for each in event.entrants.all()} == {2}


def test_an_evening_that_nobody_came_to_leaves_no_trace(club):
    club.schedule(every_weeks=None)
    for time in ("18:00", "22:00", "22:15"):
        assert Evening.objects.exists()
        club.go_to(f"2027-03-19T{time}:00Z")
    assert (Evening.objects.count(), Event.objects.count()) == (0, 0)


@pytest.mark.parametrize(
    ("back_at", "events"), [("03-19T21:00", 1), ("03-19T22:00", 0), ("09-01T12:00", 0)]
)
def test_after_an_outage_an_evening_opens_once_or_not_at_all(club, back_at, events):
    club.schedule()
    stale = first_evening(club)
    club.go_to(f"2027-{back_at}:00Z")
    clock.wake(stale)  # As a second process would, having seen it due.
    assert Event.objects.count() == events
    assert len(club.view()["next_evenings"]) == 12 - events


def test_one_evening_is_moved_or_cancelled_and_a_new_format_keeps_that(club):
    club.schedule()
    one, two = club.row.evenings.order_by("starts_at")[:2]
    assert "Cancelled: Friday 19 March, 19:00" in club.tap("cancel", one)
    club.send(f"evenings/{two.pk}/", day="2027-03-27", hour="15:00")
    assert "Only an organiser" in club.send(
        f"evenings/{two.pk}/", club.users[1], day="2027-03-28", hour="15:00"
    )
    times = club.schedule("2027-03-19T20:00")["next_evenings"]
    assert times[:2] == ["2027-03-27T15:00:00Z", "2027-04-02T19:00:00Z"]
    times = club.schedule(rounds=2)["next_evenings"]
    assert times[:2] == ["2027-03-27T15:00:00Z", "2027-04-02T18:00:00Z"]
    club.go_to("2027-03-26T19:00:00Z")
    assert not Event.objects.exists()
    club.go_to("2027-03-27T14:00:00Z")
    assert Event.objects.get().rounds == 2
    club.schedule(rounds=4)
    assert Event.objects.get().rounds == 4
    club.tap("cancel", two)
    assert (Event.objects.get().is_finished, club.view()["event"]) == (True, None)
    club.go_to("2027-03-27T16:00:00Z")
    lifecycle.prune()
    assert not Event.objects.exists()


@pytest.mark.parametrize("after", ["a new link", "the night"])
def test_an_evenings_code_shows_strangers_nothing_after(club, outsider, client, after):
    club.schedule(duplicate=True)
    club.go_to("2027-03-19T19:00:00Z")
    check_in(club)
    club.go_to(timezone.now())
    event = club.play()
    url, replay = event.get_absolute_url(), PlayedDeal.objects.get().result
    assert not replay.is_open
    paths = [url, f"{url}standings.csv", f"{url}record.json", replay.get_absolute_url()]
    paths.append(f"/api/v1/doudizhu/events/{event.code}")

    def opened(user):
        return {club.client(user).get(path).status_code == 200 for path in paths}

    assert opened(outsider) == {True}
    club.tap("new-link") if after == "a new link" else club.go_to("2027-03-20T12:00:00Z")
    assert opened(outsider) == {False}
    club.do("join", user=outsider)
    assert opened(outsider) == {True}


def test_a_new_link_is_not_given_away_by_an_open_evening_or_the_standing_table(club, outsider):
    club.schedule()
    club.go_to("2027-03-19T18:00:00Z")
    club.tap("table")
    club.tap("new-link")
    url, room = Event.objects.get().get_absolute_url(), club.row.standing_table.code
    assert club.client(outsider).get(url).status_code == 403
    assert club.client(club.users[1]).get(url).url == club.url
    with pytest.raises(Refusal, match="needs_invitation"):
        rooms.perform(room, Caller.of(outsider), {"type": "join"}, over_http=True)
    check_in(club)
    assert Event.objects.get().entrants.count() == 3


def test_a_removed_member_stays_out_of_an_empty_standing_table(club):
    bo = club.users[1]
    club.tap("table", user=bo)
    club.tap("remove", club.member("Bo"))
    with pytest.raises(Refusal, match="not_allowed"):
        rooms.perform(club.row.standing_table.code, Caller.of(bo), {"type": "join"}, over_http=True)


def test_an_evening_moved_to_the_next_ones_day_replaces_nothing(club):
    club.schedule()
    club.send(f"evenings/{first_evening(club).pk}/", day="2027-03-26", hour="15:00")
    times = club.schedule(rounds=2)["next_evenings"]
    assert times[:2] == ["2027-03-26T15:00:00Z", "2027-03-26T19:00:00Z"]


def test_a_new_hour_or_zone_keeps_who_is_coming(club):
    club.schedule()
    club.tap("coming", first_evening(club))
    club.schedule("2027-03-19T20:00")
    page = club.send("settings/", name="Friday cards", time_zone="Asia/Shanghai")
    assert "You are coming" in page
    club.go_to("2027-03-20T12:00:00Z")
    times = club.view()["next_evenings"]
    assert (times[0], len(set(times)), len(times)) == ("2027-03-26T12:00:00Z", 12, 12)


def test_the_forms_remember_the_format_and_the_page_has_the_readers_time(club):
    club.schedule(rounds=5, options={"variant": "wild"})
    form = club.page("schedule/")
    assert 'value="2027-03-19"' in form
    assert '<option value="5" selected>' in form
    club.send("schedule/", day="2027-03-20", hour="10:00", every_weeks=2, rounds=5, deals=3)
    assert (club.row.format["options"]["variant"], club.row.format["deals"]) == ("wild", 3)
    club.client().post("/preferences/", {"zone": "Asia/Shanghai"})
    assert "Saturday 20 March, 18:00" in club.page()
    assert "It is 10:00 in Europe/London." in club.page()


def test_each_who_asks_gets_one_reminder_and_can_stop_them(club, client, monkeypatch):
    monkeypatch.setenv("EMAIL_URL", "smtp://127.0.0.1:1")
    monkeypatch.setattr(reminders, "_AT_ONCE", 1)
    for number, user in enumerate(club.users):
        EmailAddress.objects.create(user=user, email=f"{number}@example.com", verified=True)
    for user in club.users[1:]:
        club.tap("remind", user=user)
    club.schedule()
    for time, count in [("18T18:59", 0), ("18T19:00", 2), ("19T18:30", 2)]:
        club.go_to(f"2027-03-{time}:00Z")
        assert Mail.objects.count() == count
    mail = Mail.objects.get(to="1@example.com")
    assert mail.subject == "Friday cards: Friday 19 March, 19:00"
    assert "no more reminders" in client.post(mail.opt_out_url).text
    club.go_to("2027-03-26T10:00:00Z")
    assert Mail.objects.count() == 3


def test_the_standing_table_keeps_its_sheet_when_everybody_has_left(club, outsider):
    for user in club.users:
        club.tap("table", user=user)
    code = club.row.standing_table.code
    assert "Only members" in club.tap("table", user=outsider)
    for kind in ("ready", "leave"):
        for user in club.users:
            rooms.perform(code, Caller.of(user), {"type": kind}, over_http=True)
    assert not store.load(code).table.closed
    change(code, "withdraw", access.require_invitation)
    club.tap("table", user=club.users[1])
    table = store.load(club.row.standing_table.code).table
    assert (table.code, [row.deals for row in table.sheet]) == (code, [1, 1, 1])
    assert table.member(club.users[1].pk)
    assert club.row.code not in club.client(club.users[1]).get(f"/rooms/{code}/").text


def test_the_weeks_challenge_counts_its_members_as_an_evening(club, outsider, monkeypatch):
    monkeypatch.setattr(solo, "bot_action", quick_bot_action)
    monkeypatch.setattr(weekly_challenge, "DEALS", 1)
    assert "no weekly challenge" in club.tap("challenge")
    club.send("settings/", name="Friday cards", time_zone="Europe/London", has_challenge="on")
    for user in club.users:
        club.tap("challenge", user=user)
    challenge = Evening.objects.get().challenge
    assert f"{challenge.closes_at:%FT%R}" == "2027-03-22T00:00"
    Client().post(club.url, {"name": "Ann"})
    first = Player(club.member("Ann").user)
    first.finish(first.start(challenge.code))
    for path in ("", "1/"):
        assert club.client(outsider).get(challenge.get_absolute_url() + path).status_code == 403
    assert club.client(outsider).post(f"{challenge.get_absolute_url()}play/").status_code == 403
    Client().post(club.url, {"name": "Ann", "is_me": ""})  # She goes on in another browser.
    club.tap("approve", club.row.members.get(status="waiting"))
    work_out_par()
    second = club.member("Ann").user
    seen = club.client(second).get(f"/api/v1/doudizhu/challenges/{challenge.code}").json()
    assert [(line["user_id"], line["name"]) for line in seen["standings"]] == [(second.pk, "Ann")]
    assert len(seen["results"]) == 1
    club.go_to(challenge.closes_at + timedelta(seconds=1))
    closing.sweep()
    club.go_to(challenge.closes_at + timedelta(minutes=2))
    assert club.table() == [(1, "Ann", 50)]
    club.tap("challenge")
    assert Evening.objects.count() == 2
