"""Joining a club, who sees it, one row for one person, and what follows an account."""

import json
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts import guests, signals
from accounts.data import deletion, handover, pruning
from accounts.models import Block, User
from cardsite.lobby.play import store
from doudizhu.clubs import lifecycle, members
from doudizhu.clubs.models import Club, Member, Result


def join(club, name, **more):
    """In a new browser. Gives it, and the page that it ends on."""
    browser = Client()
    return browser, browser.post(club.url, {"name": name} | more, follow=True).text


def names(club):
    return [each["name"] for each in club.view()["members"]]


def test_a_stranger_opens_a_club_with_its_evening_in_one_form(db, client):
    form = {"title": " <i>家</i>  ", "name": "Mei", "day": "2099-01-02", "hour": "19:00"}
    page = client.post("/clubs/", form, follow=True).text
    assert "&lt;i&gt;家" in page
    assert "Friday 2 January, 19:00" in page
    assert client.get("/clubs/").url == Club.objects.get().get_absolute_url()


def test_the_api_refuses_bad_fields_by_name_and_a_retry_opens_one_club(club):
    for field, value in [("name", " "), ("name", "x" * 41), ("time_zone", "../etc/passwd")]:
        assert field in club.api("", {"name": "A", field: value}, at="").json()["message"]
    body, key = {"name": "A", "time_zone": " asia/shanghai"}, {"Idempotency-Key": "k"}
    first, again = (club.api("", body, at="", **key).json() for _ in range(2))
    assert (first["code"], first["time_zone"]) == (again["code"], "Asia/Shanghai")
    assert [(each["name"], each["organiser"]) for each in first["members"]] == [("Mei", True)]


def test_strangers_see_no_members_or_results_until_it_is_public(club, client, outsider):
    club.schedule()
    club.tap("coming", club.row.evenings.order_by("starts_at").first(), club.users[2])
    club.paste("2027-01-08", "Mei 5\n小林 3")
    club.table()
    past = club.row.evenings.get(kind="cards").pk
    paths = ["", "members/", "season/", "season.csv", f"evenings/{past}/"]

    def seen():
        pages = [client.get(club.url + path, follow=True).text for path in paths]
        return {"小林" in text for text in [*pages, str(club.view(outsider))]}

    assert seen() == {False}
    club.send("settings/", name="Friday cards", time_zone="Europe/London", is_public="on")
    assert seen() == {True}
    assert client.get(f"{club.url}settings/").status_code == 403


def test_approval_removal_and_a_new_link(club, outsider):
    club.send("settings/", name="Friday cards", time_zone="Europe/London", needs_approval="on")
    view = club.do("join", user=outsider)
    assert (view["membership"], view["members"]) == ("waiting", [])
    assert "outsider asks to join" in club.page()
    assert "Only an organiser" in club.tap("approve", club.member("outsider"), outsider)
    club.tap("approve", club.member("outsider"))
    club.tap("decline", club.member("outsider"))  # From another organiser's older page.
    assert "outsider" in names(club)
    for _tap in range(2):
        club.tap("remove", club.member("outsider"))
    assert club.refusal("join", user=outsider) == "club_not_open_to_you"
    old = club.url
    club.tap("new-link")
    assert club.client(outsider).get(old).status_code == 404
    assert club.client(outsider).get(club.row.members_url).url == "/clubs/"
    assert club.client(club.users[1]).get(club.row.members_url).url == club.url


def test_a_full_club_and_a_block_keep_people_out(club, outsider, monkeypatch):
    Block.objects.create(blocker=club.organiser, blocked=outsider)
    assert club.refusal("join", user=outsider) == "club_not_open_to_you"
    join(club, "Sly")
    assert handover.hand_over(club.member("Sly").user, outsider)
    assert names(club) == ["Mei", "Bo", "小林"]
    monkeypatch.setattr(members, "MOST_MEMBERS", 3)
    assert "up to 3 members" in join(club, "Late")[1]
    body = {"date": "2027-01-08", "text": "New 1\nBo 2", "add_members": True}
    assert club.refusal("results", body) == "club_full"


def test_the_last_organiser_hands_over_before_leaving_and_results_wait_for_them(club):
    club.paste("2027-01-08", "Mei 5\nBo 3")
    assert club.refusal("leave") == "last_organiser"
    assert "needs an organiser" in club.tap("demote", club.member("Mei"))
    club.tap("promote", club.member("Bo"))
    assert club.do("leave")["members"] == []
    assert club.do("join")["members"][0] == {
        "id": Result.objects.get(score=5).member_id,
        "name": "Mei",
        "organiser": False,
    }


def test_a_name_in_a_new_browser_is_a_claim_that_an_organiser_confirms(club):
    old, _ = join(club, "刘奶奶")
    old_user = club.member("刘奶奶").user
    club.paste("2027-01-08", "刘奶奶 5\nBo 3")
    club.schedule()
    club.go_to("2027-03-19T19:00:00Z")
    for user in (*club.users[:2], old_user):
        club.tap("join", user=user)
    club.go_to(timezone.now())

    assert "Are you 刘奶奶?" in join(club, " 刘奶奶\u3000")[1]
    new, page = join(club, "刘奶奶", is_me="")
    assert ("will confirm" in page, "小林" in page) == (True, False)
    assert "says that they are 刘奶奶" in club.page()
    for path in ("/", f"/doudizhu/events/{club.view()['event']}/menu/"):
        assert "waiting for you to let them in" in club.client().get(path, follow=True).text
    club.tap("approve", Member.objects.get(status="waiting"))
    assert names(club) == ["Mei", "Bo", "小林", "刘奶奶"]
    assert "Go to the evening" in new.get(club.url).text
    assert "moved your place to another browser" in old.get(club.url).text
    new_id = int(new.session["_auth_user_id"])
    assert new_id == club.member("刘奶奶").user_id != old_user.pk
    room = club.row.evenings.get(state="open").event.tables.get().room
    assert store.table_of(room).member(new_id).name == "刘奶奶"
    club.play()
    assert club.member("刘奶奶").results.count() == 2


def test_a_place_with_a_password_is_claimed_only_by_logging_in(club):
    assert "Log in if that is you" in join(club, "bo", is_me="")[1]
    join(club, "Ann")
    join(club, "ann", is_me="")
    User.objects.filter(pk=club.member("Ann").user_id).update(is_guest=False)
    assert "has an account" in club.tap("approve", Member.objects.get(status="waiting"))
    assert club.member("Ann").has_password


def test_two_rows_merge_and_an_account_keeps_the_place(club):
    club.paste("2027-01-08", "Bobby 5\nMei 3", add_members=True)
    club.paste("2027-01-15", "Bo 5\nMei 3\nB 1", add_members=True)

    def merge(kept, other):
        return club.send(f"members/{club.member(kept).pk}/", other=club.member(other).pk)

    assert "stay apart" in merge("Bo", "Mei")
    assert "Both have a result" in merge("Bo", "B")
    merge("Bobby", "Bo")
    assert club.table()[0] == (1, "Bobby", 200)
    assert club.member("Bobby").user == club.users[1]


def test_a_guest_who_logs_in_has_one_row(club):
    join(club, "Bobby")
    club.paste("2027-01-08", "Bobby 5\nMei 3")
    club.tap("promote", club.member("Bobby"))
    handover.hand_over(club.member("Bobby").user, club.users[1])
    assert (club.table()[0], club.member("Bo").is_organiser) == ((1, "Bo", 100), True)
    assert names(club) == ["Mei", "Bo", "小林"]


def test_a_guest_in_a_club_does_not_expire(club):
    join(club, "Ann")
    guests.create("Passer")
    club.go_to(timezone.now() + timedelta(days=40))
    pruning.prune()
    assert [each.username for each in User.objects.filter(is_guest=True)] == ["Ann"]


@pytest.mark.parametrize("fate", ["deletion", "ban"])
def test_a_club_outlasts_its_only_organisers_account(club, fate):
    club.paste("2027-01-08", "Mei 5\nBo 3")
    mei, club.organiser = club.organiser, club.users[1]
    data = json.loads(club.client(mei).get("/accounts/data/").getvalue())["clubs"]
    assert [each["percent"] for each in data["results"]] == [100]
    if fate == "deletion":
        deletion.delete(mei)
    else:
        signals.user_banned.send(User, user=mei)
    assert [(each["name"], each["organiser"]) for each in club.view()["members"]] == [
        ("Bo", True),
        ("小林", False),
    ]
    assert club.table()[0] == (1, "Deleted player" if fate == "deletion" else "Mei", 100)


def test_an_admin_sees_a_club_and_deletes_it(club, admin_client):
    club.schedule()
    club.paste("2027-01-08", "Mei 5\nBo 3")
    club.tap("table")
    club.go_to("2027-03-19T18:30:00Z")
    for page in ("club/", f"club/{club.id}/change/", "member/"):
        assert "Friday cards" in admin_client.get(f"/admin/clubs/{page}").text
    admin_client.post(
        "/admin/clubs/member/", {"action": "promote", "_selected_action": club.member("Bo").pk}
    )
    assert len(club.row.organiser_ids()) == 2
    admin_client.post("/admin/clubs/club/", {"action": "delete", "_selected_action": club.id})
    assert club.view()["code"] == "club_not_found"
    lifecycle.prune()
    assert (Club.objects.count(), Result.objects.count()) == (0, 0)
