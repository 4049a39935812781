"""An event's pages and downloads, its admin, and what becomes of it when accounts change."""

import csv
import io
import json
import re
from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import guests
from accounts.data import deletion, handover
from accounts.data import pruning as account_pruning
from accounts.invitations import sending
from accounts.models import Invitation, User
from doudizhu.events import clock
from doudizhu.events.models import Event
from doudizhu.models import Part
from tests.doudizhu.events.evening import table_at


def test_a_stranger_opens_an_event_and_another_joins_by_its_link(db, client):
    assert "/doudizhu/events/" in client.get("/lobby/doudizhu/new/").text
    form = {"name": "Mei", "title": "<b>Club</b>  night", "rounds": 2, "deals": 1, "plays": "on"}
    url = client.post("/doudizhu/events/", form | {"variant": '"four"', "guests": "on"}).url
    page = client.get(url).text
    assert "&lt;b&gt;Club&lt;/b&gt; night" in page
    assert "It needs 2 more players." in page
    assert "Invitation link" in client.get(re.search(r'hx-get="(/[^"]*/event/[^"]*)', page)[1]).text
    client.cookies.clear()
    assert "Mei invites you" in client.get(url).text
    assert "You are in." in client.post(url, {"name": "小林"}, follow=True).text
    assert Event.objects.get().seats == 4
    assert "Only the organiser" in client.post(f"{url}start/", follow=True).text


def test_after_a_link_is_withdrawn_only_a_new_one_lets_people_in(open_event, client, guest):
    evening = open_event(2)
    target = {"kind": "event", "target": evening.code, "channel": "link"}
    fields = target | {"sender": evening.organiser, "expires_at": timezone.now() + timedelta(1)}
    Invitation.objects.create(**fields)
    sending.withdraw(Invitation.objects.all())
    assert evening.refusal("join", guest) == "event_needs_invitation"
    assert client.post(evening.url, {"name": "Ann"}).status_code == 403
    page = client.post(Invitation.objects.create(**fields).path, {"name": "Ann"}, follow=True)
    assert "You are in." in page.text


def test_the_television_needs_no_login_and_is_sent_only_what_has_changed(started, client, guest):
    evening = started(3)
    page = client.get(f"{evening.url}tv/").text
    assert "Round 1 of 2" in page
    stamp = {"stamp": re.search(r'data-stamp="(.*?)"', page)[1]}
    assert client.get(f"{evening.url}tv/", stamp).status_code == 204
    evening.do("join", guest)
    part = client.get(f"{evening.url}tv/", stamp).text
    assert ">bo<" in part
    assert "<html" not in part


def test_a_page_takes_no_more_queries_for_more_players(started, django_user_model):
    evening = started(3)

    def queries():
        with CaptureQueriesContext(connection) as made:
            evening.client(evening.organiser).get(evening.url)
        return len(made)

    few = queries()
    for number in range(6):
        evening.do("join", django_user_model.objects.create(username=f"late{number}"))
    evening.play_deal()
    evening.do("next-round")
    assert queries() == few


def test_the_csv_opens_in_excel_with_names_as_text(open_event, client):
    evening = open_event(1, rounds=1)
    for name in ("小林", "-A1", "007", "May 5", "true"):
        evening.do("join", User.objects.create(username=name))
    evening.do("start")
    evening.play_deal()
    data = client.get(f"{evening.url}standings.csv").content
    assert data.startswith(b"\xef\xbb\xbfPlace,Player,Score,Deals,Note\r\n")
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))[1:]
    assert {row[1] for row in rows} == {"player0", "小林", "\t-A1", "\t007", "\tMay 5", "\ttrue"}
    assert [int(row[2]) for row in rows] == [line["score"] for line in evening.view()["standings"]]


def test_a_profile_shows_others_only_finished_events(started, client):
    evening = started(3, rounds=1, name="Club night")
    player = evening.players[1]
    assert evening.url in evening.client(player).get(player.get_absolute_url()).text
    viewer = evening.client(evening.organiser)
    assert evening.code not in viewer.get(player.get_absolute_url()).text
    evening.play_deal()
    place = evening.line_of(player)["place"]
    assert f"Place {place} of 3" in viewer.get(player.get_absolute_url()).text
    assert "Final standings" in client.get(evening.url).text
    data = json.loads(evening.client(player).get("/accounts/data/").getvalue())
    assert [line["place"] for line in data["events"]["entered"]] == [place]


def test_an_admin_closes_an_event_and_its_tables(started, admin_client):
    evening = started(3)
    (room,) = evening.rooms
    action = {"action": "close", "_selected_action": evening.event.pk}
    assert "1 event closed" in admin_client.post("/admin/events/event/", action, follow=True).text
    assert evening.event.is_finished
    assert table_at(room).closed


def test_a_guest_who_logs_in_keeps_their_seat_and_a_held_deal(open_event, host):
    evening, visitor = open_event(3, duplicate=True), guests.create("Visitor")
    evening.do("join", visitor)
    evening.do("start")
    room = evening.view(visitor)["room"]
    evening.play_deal(room)
    assert handover.hand_over(visitor, host) == []
    assert (evening.view(host)["room"], host in evening.seated_at(room)) == (room, True)
    evening.play_deal(*set(evening.rooms) - {room})
    line = evening.line_of(host)
    assert (line["name"], line["score"]) == ("mei", Part.objects.get(user=host).score)


def test_a_guest_who_logs_in_to_an_entered_account_plays_on_once(open_event):
    evening, visitor = open_event(2, rounds=2), guests.create("Visitor")
    member = evening.players[1]
    evening.do("join", visitor)
    evening.do("start")
    (room,) = evening.rooms
    evening.deal(room)
    seat = table_at(room).seat_of(visitor.pk)
    handover.hand_over(visitor, member)
    assert [index for index, each in table_at(room).taken() if each.user_id == member.pk] == [seat]
    evening.play_deal()
    evening.take_the_break()
    assert set(evening.seated_at(evening.rooms[0])) == set(evening.players)


def test_someone_who_left_and_came_back_as_a_guest_has_one_line_and_the_seat(started):
    evening, visitor = started(3, rounds=3), guests.create("Visitor")
    member = evening.players[1]
    evening.play_deal()
    evening.do("leave", member)
    evening.do("join", visitor)
    evening.do("next-round")
    assert handover.hand_over(visitor, member) == []
    assert member in evening.seated_at(evening.view(member)["room"])
    evening.play_deal()
    line, parts = evening.line_of(member), Part.objects.filter(user=member)
    assert (line["status"], line["deals"], len(evening.view()["standings"])) == ("in", 2, 3)
    assert line["score"] == sum(part.score for part in parts)


def test_the_event_outlasts_its_organisers_account_but_their_name_does_not(started, client):
    evening = started(4, duplicate=True)
    rooms, organiser = evening.rooms, evening.organiser
    evening.play_deal(own := evening.view()["room"])
    evening.organiser = evening.players[1]
    deletion.delete(organiser)
    evening.play_deal(*set(rooms) - {own})
    evening.take_the_break()
    assert (evening.view()["round"], len(evening.rooms)) == (2, 1)
    for path in ("standings/", "tv/", "standings.csv", "record.json", "rounds/1/deals/1/"):
        text = client.get(evening.url + path).text
        assert "player0" not in text
        assert "Deleted player" in text


def test_pruning_keeps_standings_and_forgets_an_event_that_never_began(open_event):
    evening, visitor = open_event(2, rounds=1), guests.create("Visitor")
    evening.do("join", visitor)
    evening.do("start")
    evening.play_deal()
    evening.api(evening.organiser, "POST", "doudizhu/events", {"name": "Never"})
    for _ in range(2):
        evening.wait(timedelta(days=31).total_seconds())
        clock.prune()
        account_pruning.prune()
    assert not User.objects.filter(is_guest=True).exists()
    assert "Visitor" in [each.name for each in Event.objects.get().entrants.all()]
