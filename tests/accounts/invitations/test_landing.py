"""What opening an invitation shows, and who gets in by it."""

from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth import get_user
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import path
from django.utils import timezone

from accounts import friends
from accounts.auth import signup
from accounts.invitations import receiving, sending
from accounts.invitations.landing import landing
from accounts.mail import queue
from accounts.models import Invitation, Mail, User
from cards_core import Refusal
from cardsite import urls
from cardsite.lib.limits import Limit

PASSWORD = "a long password"

urlpatterns = [
    path("picnic/<target>/", lambda request, target: landing(request, "picnic", target)),
    *urls.urlpatterns,
]


def sign_up(client, at, name="ann", **more):
    return client.post(at, {"username": name, "password1": PASSWORD, **more})


@pytest.fixture
def mailed(inviter, mail_server):
    inviter.invite_by_mail(["ann@example.com"])
    queue.send_due()
    return inviter.sent().get()


def test_a_link_says_who_invites_you_to_what(client, inviter):
    page = client.get(inviter.link().path).text
    assert '<meta property="og:title" content="mei invites you to a picnic">' in page
    assert "Bring cards" in page


def test_fetching_a_link_writes_nothing(client, mailed, as_user, guest):
    for visitor in (client, as_user(guest)):
        with CaptureQueriesContext(connection) as queries:
            assert visitor.get(mailed.path).status_code == 200
            assert visitor.head(mailed.path).status_code == 200
        assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_one_link_serves_a_sign_up_a_log_in_and_a_join(inviter, picnic, as_user, guest, third):
    picnic.size = 4
    link = inviter.link().path
    assert sign_up(Client(), link).url == "/blanket/"
    assert Client().post(link, {"login": "BO", "password": PASSWORD}).url == "/blanket/"
    assert as_user(third).post(link).url == "/blanket/"
    assert picnic.members[1:] == [User.objects.named("ann").pk, guest.pk, third.pk]


def test_a_mistake_in_the_form_keeps_the_invitation_and_what_was_typed(client, inviter):
    page = sign_up(client, inviter.link().path, "MEI", email="ann@example.com").text
    assert "That name is taken" in page
    assert "mei invites you" in page
    assert 'value="ann@example.com"' in page


def test_a_member_gets_back_in_though_the_link_is_stale_and_the_place_full(inviter, picnic):
    link = inviter.link().path
    inviter.withdraw_link()
    picnic.size = 1
    client = Client()
    assert 'name="login"' in client.get(link).text
    assert client.post(link, {"login": "mei", "password": PASSWORD}).url == "/blanket/"
    assert client.get(link).url == "/blanket/"


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda inviter: inviter.withdraw_link(), "has been withdrawn"),
        (lambda _: Invitation.objects.update(expires_at=timezone.now()), "has expired"),
        (lambda inviter: setattr(inviter.kind, "size", 1), "The picnic is full"),
        (lambda _: User.objects.filter(username="mei").update(is_active=False), "withdrawn"),
        (lambda inviter: inviter.user.delete(), "has been withdrawn"),
        (lambda _: Invitation.objects.all().delete(), "no such invitation"),
        (lambda _: Invitation.objects.update(target="gone"), "nothing at this address"),
    ],
)
def test_a_spoilt_link_says_why_and_lets_nobody_in(inviter, picnic, as_user, guest, spoil, cause):
    link = inviter.link().path
    spoil(inviter)
    assert cause in Client().get(link).text
    for answer in (sign_up(Client(), link), as_user(guest).post(link)):
        assert cause in answer.text
        assert answer.status_code >= 400
    assert len(picnic.members) == 1
    assert not User.objects.named("ann")


def test_a_link_does_not_serve_someone_whom_its_sender_blocked(inviter, as_user, guest):
    friends.block(inviter.user, guest)
    assert as_user(guest).post(inviter.link().path).status_code == 403


def test_a_link_near_its_end_is_replaced_but_still_works(client, inviter):
    old = inviter.link()
    assert inviter.link() == old
    Invitation.objects.update(expires_at=timezone.now() + timedelta(hours=1))
    assert inviter.link() != old
    assert sign_up(client, old.path).url == "/blanket/"


def test_an_invitation_by_mail_verifies_its_address(client, mailed):
    assert 'value="ann@example.com"' in client.get(f"{mailed.path}?signup").text
    sign_up(client, mailed.path, email="ann@example.com")
    assert EmailAddress.objects.get(user=get_user(client)).verified
    assert Mail.objects.count() == 1


def test_an_invitation_by_mail_verifies_no_other_address(client, mailed):
    sign_up(client, mailed.path, email="victim@example.com")
    assert not EmailAddress.objects.filter(user=get_user(client), verified=True).exists()


def test_neither_a_link_nor_a_printed_mail_verifies_anything(inviter):
    inviter.invite_by_mail(["ann@example.com"])
    Mail.objects.update(state=Mail.State.PRINTED)
    sign_up(Client(), inviter.sent().get().path, "ann", email="ann@example.com")
    sign_up(Client(), inviter.link().path, "bob", email="bob@example.com")
    assert EmailAddress.objects.filter(verified=False).count() == 2


def test_a_guests_mail_lets_them_in_again_from_another_browser(mailed, picnic):
    picnic.size = 4
    assert Client().post(mailed.path, {"name": "Gus"}).url == "/blanket/"
    page = Client().get(mailed.path)
    assert (page.status_code, "log in" in page.text) == (200, False)
    assert "A guest has that name" in sign_up(Client(), mailed.path, "Gus").text
    assert Client().post(mailed.path, {"name": "Gus"}).url == "/blanket/"
    assert sign_up(Client(), mailed.path).url == "/blanket/"
    assert "used already" in Client().get(mailed.path).text


def test_a_guests_mail_stops_once_they_are_barred_or_it_is_withdrawn(mailed, picnic):
    Client().post(mailed.path, {"name": "Gus"})
    picnic.admits = lambda user, target: user.username != "Gus"
    assert "used already" in Client().get(mailed.path).text
    assert sending.withdraw(Invitation.objects.all()) == 1
    assert "withdrawn" in Client().get(mailed.path).text


def test_an_invitation_by_mail_serves_one_person(mailed, picnic, as_user, guest, third):
    as_read_by_another_process = Invitation.objects.get(pk=mailed.pk)
    assert as_user(guest).post(mailed.path).url == "/blanket/"
    assert "used already" in sign_up(Client(), mailed.path).text
    with pytest.raises(Refusal, match="invitation_used"):
        receiving.take_up(as_read_by_another_process, third)
    picnic.members.remove(guest.pk)
    assert as_user(guest).post(mailed.path).url == "/blanket/"


@pytest.fixture
def to_friend(inviter, host, guest):
    friends.ask(host, guest)
    friends.accept(guest, host)
    inviter.invite_friend(guest)
    return inviter.sent().get()


def test_a_friend_joins_from_the_inbox_and_nobody_else_can(to_friend, as_user, guest, outsider):
    assert "for someone else" in as_user(outsider).post(to_friend.path).text
    client = as_user(guest)
    assert f'action="{to_friend.path}"' in client.get("/inbox/").text
    assert client.post(to_friend.path).url == "/blanket/"
    assert Invitation.objects.get().state == "accepted"


def test_only_the_friend_can_decline(to_friend, as_user, guest, outsider):
    as_user(outsider).post(f"/inbox/{to_friend.pk}/decline/")
    assert receiving.waiting_for(guest)
    as_user(guest).post(f"/inbox/{to_friend.pk}/decline/")
    assert Invitation.objects.get().state == "declined"


@pytest.mark.parametrize(
    "spoil",
    [
        lambda inviter, _: sending.withdraw(inviter.sent()),
        lambda inviter, _: setattr(inviter.kind, "size", 1),
        lambda inviter, guest: inviter.kind.members.append(guest.pk),
        lambda inviter, guest: friends.block(guest, inviter.user),
    ],
)
def test_the_inbox_drops_what_cannot_be_accepted(to_friend, inviter, guest, spoil):
    spoil(inviter, guest)
    assert receiving.waiting_for(guest) == []


@pytest.mark.urls(__name__)
@pytest.mark.parametrize(
    ("mode", "by_address", "by_invitation"),
    [("open", True, True), ("invitation", False, True), ("closed", False, False)],
)
def test_who_may_sign_up(monkeypatch, inviter, mode, by_address, by_invitation):
    monkeypatch.setenv("CARDSITE_SIGNUP", mode)
    sign_up(Client(), "/picnic/park/", "stranger")
    sign_up(Client(), inviter.link().path, "invited")
    assert bool(User.objects.named("stranger")) == by_address
    assert bool(User.objects.named("invited")) == by_invitation


def test_the_form_is_as_rate_limited_as_the_sign_up_page(monkeypatch, client, inviter):
    link = inviter.link().path
    monkeypatch.setattr(signup, "SIGNUPS", Limit("signups", 2, 10**9, "too_many_tries"))
    assert [sign_up(client, link, "").status_code for _ in range(3)] == [200, 200, 429]
