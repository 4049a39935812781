"""Duplicate events: the same cards everywhere, kept from everybody else, and checked afterwards."""

import json
import re

import pytest

from cards_core import Refusal
from cardsite.lobby.play import snapshots
from doudizhu import verify
from doudizhu.events.models import Event, PlayedDeal
from doudizhu.models import Result, Standing
from tests.doudizhu.events.evening import table_at

INVITATION_PICTURE = {"AS", "KH", "QC", "JD"}


@pytest.fixture
def check(tmp_path, capsys):
    def run(record, *options):
        (tmp_path / "event.json").write_text(json.dumps(record))
        status = verify.main([str(tmp_path / "event.json"), *options])
        return status, "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize("variant", ["classic", "wild", "no_shuffle", "four", "two"])
def test_every_table_has_the_same_cards_and_verify_agrees(started, client, check, variant):
    evening = started(
        3 if variant == "two" else 5, rounds=1, duplicate=True, options={"variant": variant}
    )
    commitment, rooms = evening.view()["commitment"], evening.rooms
    for room in rooms:
        evening.deal(room)
    one, other = (table_at(room).state.deal for room in rooms)
    assert (one.hands, one.kitty, one.first_bidder) == (other.hands, other.kitty, 0)
    assert len(one.hands) == {"four": 4, "two": 2}.get(variant, 3)
    evening.play_deal()

    scores = [Result.objects.get(room__code=room).record["scores"] for room in rooms]
    for room, own, theirs in zip(rooms, scores, scores[::-1], strict=True):
        for seat, person in table_at(room).people():
            line = next(x for x in evening.view()["standings"] if x["user_id"] == person.user_id)
            assert line["points"] == (own[seat] > theirs[seat]) + (own[seat] == theirs[seat]) / 2
    page = client.get(f"{evening.url}rounds/1/deals/1/").text
    replays = re.findall(r'href="(/doudizhu/deals/[^"]+)"', page)
    assert [client.get(each).status_code for each in replays] == [200, 200]
    status, said = check(client.get(f"{evening.url}record.json").json(), "--hash", commitment)
    assert (status, said[:2]) == (0, "OK")


@pytest.mark.parametrize("edition", [1, 2])
def test_a_missed_deal_and_a_removal_rank_by_the_events_edition_and_verify(
    started, guest, client, check, edition
):
    evening = started(6, duplicate=True)
    Event.objects.update(edition=edition)
    evening.play_deal()
    evening.do("join", guest)
    evening.do(f"players/{evening.players[1].pk}/remove")
    evening.do("next-round")
    evening.play_deal()
    late, removed = evening.line_of(guest), evening.line_of(evening.players[1])
    assert late["points"] in {1: (0, 0.5, 1), 2: (0.4, 0.9, 1.4)}[edition]
    assert (late["missed"], removed["place"] is None) == (1, edition == 2)
    assert "Missed 1 deal" in client.get(evening.url).text
    record = client.get(f"{evening.url}record.json").json()
    assert (record["format"], check(record)[0]) == (edition, 0)
    stated = [(line["name"], line["place"]) for line in record["standings"]]
    assert sorted(stated) == sorted((x["name"], x["place"]) for x in evening.view()["standings"])


def test_one_visitor_gets_ten_records_a_minute(started, client):
    url = started(3, duplicate=True).url
    assert [client.get(f"{url}record.json").status_code for _ in range(11)] == [200] * 10 + [429]


def test_verify_finds_each_kind_of_false_record(started, client, check):
    evening = started(4, rounds=1, deals=2, duplicate=True)
    evening.play_deal()
    evening.play_deal()
    text = client.get(f"{evening.url}record.json").text

    def says(edit, *options):
        record = json.loads(text)
        edit(record)
        status, said = check(record, *options)
        assert status in (1, 2)
        return said

    def swap_a_table(record):
        record["deals"][0]["tables"][1] = record["deals"][1]["tables"][1]

    assert "not the one that you saw" in says(lambda record: None, "--hash", "00")
    assert "commitment" in says(lambda record: record["hashes"][3].reverse())
    assert "is missing" in says(lambda record: record["deals"].pop(0))
    assert "table 2: it is not the deal" in says(swap_a_table)
    assert "'points' should be" in says(lambda record: record["standings"][0].update(points=9.5))
    assert "'players'" in says(lambda record: record["deals"][0]["tables"][0]["players"].pop())
    assert "'secret'" in says(
        lambda record: record["deals"][0]["tables"][0]["record"].pop("secret")
    )


class TestWhileAnotherTableHasYetToPlay:
    """The first table has finished the deal. ``rival`` is at the second, and runs the event."""

    @pytest.fixture(autouse=True)
    def _one_table_has_finished(self, started):
        self.evening = started(6, duplicate=True, options={"spectators": True, "public": True})
        self.rival, own = self.evening.organiser, self.evening.view()["room"]
        (self.room,) = set(self.evening.rooms) - {own}
        self.own_room, self.player = own, self.evening.seated_at(self.room)[0]
        self.evening.play_deal(self.room)
        self.secret = table_at(self.room).state.deal.seed.secret

    def assert_tells_nothing(self, response):
        text = response.getvalue().decode()
        assert self.secret not in text
        assert self.evening.event.secret not in text
        assert set(re.findall(r'"([2-9TJQKA][SHDC])"', text)) <= INVITATION_PICTURE

    def test_nobody_else_can_watch_or_sit_down(self, outsider):
        table = table_at(self.room)
        for user in (self.rival, outsider):
            assert self.evening.api(user, "GET", f"rooms/{self.room}").status_code == 403
            assert self.evening.api(user, "POST", f"rooms/{self.room}/join").status_code == 409
            for path in ("", "watch/"):
                self.assert_tells_nothing(
                    self.evening.client(user).get(f"/rooms/{self.room}/{path}")
                )
            with pytest.raises(Refusal):
                snapshots.pick(snapshots.for_everyone(table), user.pk)

    def test_its_players_get_no_secret_with_which_to_work_out_a_redeal_or_the_next_deal(self):
        snapshot = self.evening.api(self.player, "GET", f"rooms/{self.room}")
        assert snapshot.json()["game"]["result"]["secret"] is None
        assert self.secret not in snapshot.text
        self.evening.play_deal(self.own_room)
        self.evening.take_the_break()
        self.evening.deal(next_room := self.evening.rooms[0])
        assert table_at(next_room).state.deal.seed.secret != self.secret

    def test_there_is_no_record_replay_or_review_even_for_its_players(self):
        for user in (self.player, self.rival):
            deal = f"doudizhu/deals/{self.room}/1"
            assert self.evening.api(user, "GET", deal).json()["code"] == "replay_private"
            assert (
                self.evening.api(user, "POST", f"{deal}/review").json()["code"] == "replay_private"
            )
            replay = self.evening.client(user).get(f"/doudizhu/rooms/{self.room}/deals/1/")
            assert replay.status_code == 403
        self.evening.play_deal(self.own_room)
        assert self.evening.api(self.rival, "GET", deal).json()["secret"] == self.secret

    def test_its_cards_cannot_be_tried_or_sent_to_a_friend(self):
        """Both start from the replay, which has no address until the last table has finished."""
        player, way_in = self.evening.client(self.player), f"/doudizhu/rooms/{self.room}/deals/1/"
        assert not Result.objects.exists()
        assert player.get(way_in).status_code == 403
        for action in ("try", "challenge"):
            by_room = player.post(f"/doudizhu/deals/{self.room}/{action}/", {"seat": 0, "turn": 0})
            assert by_room.status_code == 403
        self.evening.play_deal(self.own_room)
        replay = player.get(way_in).url
        assert player.post(f"{replay}try/", {"seat": 0, "turn": 0}).url.startswith("/rooms/")
        assert player.post(f"{replay}challenge/").url.startswith("/doudizhu/challenges/")

    def test_no_page_or_download_shows_a_card_or_a_score(self):
        url = self.evening.url
        paths = [url + each for each in ("", "tv/", "standings.csv", "record.json")]
        paths += [f"/api/v1/doudizhu/events/{self.evening.code}{each}" for each in ("", "/record")]
        paths += ["/accounts/data/", f"/players/{self.player.pk}/"]
        for user in (self.player, self.rival):
            for path in paths:
                response = self.evening.client(user).get(path)
                assert response.status_code == 200, path
                self.assert_tells_nothing(response)
            assert self.evening.client(user).get(f"{url}rounds/1/deals/1/").status_code == 403
        assert {line["score"] for line in self.evening.view()["standings"]} == {0}
        assert not Standing.objects.exists()

    def test_the_admin_shows_no_card(self, admin_client):
        event, room = self.evening.event.pk, table_at(self.room).id
        pages = ["events/event/", f"events/event/{event}/change/", f"lobby/room/{room}/change/"]
        for page in [*pages, "doudizhu/result/"]:
            response = admin_client.get(f"/admin/{page}")
            assert response.status_code == 200
            self.assert_tells_nothing(response)

    def test_finishing_early_shows_the_deal_but_counts_it_for_nobody(self, client):
        view = self.evening.do("finish")
        assert {line["deals"] for line in view["standings"]} == {0}
        assert "does not count" in client.get(f"{self.evening.url}rounds/1/deals/1/").text
        assert client.get(f"{self.evening.url}record.json").json()["deals"] == []
        assert not PlayedDeal.objects.filter(held__isnull=False).exists()
