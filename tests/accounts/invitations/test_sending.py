"""The invitation panel, and the limits on invitation mail."""

from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.core.cache import cache
from django.test import Client
from django.utils import timezone

from accounts import friends
from accounts.invitations import sending
from accounts.mail import queue
from accounts.models import Invitation, Mail, OptOut
from cards_core import Refusal

PANEL = "/invite/picnic/park/"


@pytest.fixture
def panel(as_user, host, picnic):
    return as_user(host, headers={"HX-Request": "true"})


def invite(panel, addresses):
    return panel.post(PANEL + "mail/", {"addresses": addresses}).text


def some(count, start=0):
    return [f"guest{number}@example.com" for number in range(start, start + count)]


def test_the_panel_gives_one_link_at_the_public_address(panel, settings):
    assert "Only this computer can connect" in panel.get(PANEL).text
    settings.CARDSITE_URL = "https://cards.example.com"
    page = panel.get(PANEL).text
    assert f'value="https://cards.example.com{Invitation.objects.get().path}"' in page
    assert "Only this computer" not in page


@pytest.mark.parametrize("part", ["link/", "people/", "mail/"])
def test_only_members_invite(as_user, outsider, picnic, part):
    answer = as_user(outsider).post(PANEL + part, {"addresses": "ann@example.com"})
    assert answer.status_code == as_user(outsider).get(PANEL).status_code == 403
    assert Client().post(PANEL + part).url.startswith("/accounts/login/")
    assert not Invitation.objects.exists()


def test_the_inviter_never_sees_a_mailed_code(panel, inviter, mail_server):
    pages = invite(panel, "Ann <ann@example.com>") + panel.get(PANEL).text
    assert "on its way to ann@example.com" in pages
    assert inviter.sent().get().code not in pages + panel.get("/accounts/data/").text


def test_a_new_host_is_led_to_verify_and_then_invites(panel, mail_server, links_in):
    assert "Verify your own address" in invite(panel, "ann@example.com")
    assert "first verify an address of your own" in panel.get(PANEL).text
    assert "valid email" in panel.post(PANEL + "mail/", {"email": "mei"}).text
    panel.post(PANEL + "mail/", {"email": "typo@example.com"})
    answer = panel.post(PANEL + "mail/", {"email": "Mei@example.com"}).text
    assert "the link that we mailed to mei@example.com" in answer
    assert "a short while ago" in panel.post(PANEL + "mail/", {"email": "mei@example.com"}).text
    queue.send_due()
    panel.post(links_in(mail_server.wait_for("mei@example.com"))[0])
    assert "on its way" in invite(panel, "ann@example.com")
    assert EmailAddress.objects.get().email == "mei@example.com"


def test_with_no_mail_server_there_is_no_form_and_no_mail(panel, inviter, monkeypatch):
    assert "Invite by email" in panel.get(PANEL).text
    monkeypatch.delenv("EMAIL_URL")
    assert "Invite by email" not in panel.get(PANEL).text
    assert "sends no mail" in invite(panel, "ann@example.com")
    assert not Mail.objects.exists()


def test_a_list_with_a_mistake_mails_nobody_and_is_kept(panel, inviter):
    answer = invite(panel, "ann@example.com, <b>bo")
    assert "is not an email address" in answer
    assert "ann@example.com, &lt;b&gt;bo</textarea>" in answer
    assert not Mail.objects.exists()


def test_sending_twice_mails_once(panel, inviter):
    invite(panel, "ann@example.com")
    assert "invited ann@example.com already" in invite(panel, "ANN@example.com")
    assert Mail.objects.count() == 1


def test_the_answer_does_not_tell_who_has_an_account(panel, inviter, mail_server, guest, third):
    EmailAddress.objects.create(user=guest, email="a@example.com", verified=True)
    EmailAddress.objects.create(user=third, email="b@example.com", verified=True)
    friends.block(third, inviter.user)
    answers = {invite(panel, f"{x}@example.com").replace(f"{x}@example.com.", "") for x in "abc"}
    assert len(answers) == 1
    assert {mail.to for mail in Mail.objects.all()} == {"a@example.com", "c@example.com"}


@pytest.mark.parametrize("typed", ["bo@example.com", "bo+cards@example.com", "b.o@example.com"])
def test_a_block_stops_mail_to_any_spelling_of_an_address_verified_or_not(inviter, guest, typed):
    EmailAddress.objects.create(user=guest, email="bo@example.com")
    friends.block(guest, inviter.user)
    assert inviter.invite_by_mail([typed]).invited == [typed]
    assert not Mail.objects.exists()


def test_the_panel_follows_a_friend_who_comes_another_way_and_leaves(
    as_user, inviter, picnic, guest
):
    friends.ask(guest, inviter.user)
    friends.accept(inviter.user, guest)
    inviter.invite_friend(guest)
    client = as_user(inviter.user)

    def state():
        return client.get("/invite/picnic/park/people/").context["sent"][0][1:]

    assert state() == ("Invited", True)
    picnic.members.append(guest.pk)
    assert state() == ("Joined", False)
    as_user(guest).post(inviter.sent().get().path)
    picnic.members.remove(guest.pk)
    assert state() == ("Joined, then left", False)


def test_a_sender_has_a_daily_limit_that_withdrawing_does_not_refill(inviter):
    inviter.invite_by_mail(some(19))
    sending.withdraw(inviter.sent())
    cache.clear()
    with pytest.raises(Refusal) as raised:
        inviter.invite_by_mail(some(2, start=19))
    assert raised.value.params == {"limit": 20, "left": 1}
    Invitation.objects.update(created_at=timezone.now() - timedelta(hours=25))
    assert len(inviter.invite_by_mail(some(2, start=19)).invited) == 2


def test_a_mailbox_has_a_daily_limit_whoever_sends(inviter, picnic, guest):
    aliases = ["ann@example.com", "ann+1@example.com", "a.nn@example.com", "ann+2@example.com"]
    assert inviter.invite_by_mail(aliases).unreachable == ["ann+2@example.com"]
    inviter.user.delete()
    picnic.members.append(guest.pk)
    EmailAddress.objects.create(user=guest, email="bo@example.com", verified=True)
    assert sending.Inviter(guest, "picnic", "park").invite_by_mail(aliases).invited == []


def test_the_site_has_a_daily_limit(inviter, settings):
    settings.CARDSITE_DAILY_INVITATIONS = 2
    inviter.invite_by_mail(some(2))
    with pytest.raises(Refusal, match="site_mail_limit"):
        inviter.invite_by_mail(some(1, start=2))


def test_opting_out_takes_a_post_and_can_be_undone(inviter, mail_server, links_in):
    inviter.invite_by_mail(["ann@example.com"])
    queue.send_due()
    message = mail_server.wait_for("ann@example.com")
    _, link = links_in(message)
    assert message["List-Unsubscribe"].strip() == f"<{link}>"
    mail_program = Client(enforce_csrf_checks=True)
    mail_program.get(link)
    assert mail_program.post(link[:-2] + "/").status_code == 404
    assert not OptOut.objects.exists()
    mail_program.post(link, {"List-Unsubscribe": "One-Click"})
    sending.withdraw(inviter.sent())
    assert inviter.invite_by_mail(["ann@example.com"]).unreachable == ["ann@example.com"]
    mail_program.post(link, {"undo": ""})
    assert inviter.invite_by_mail(["ann@example.com"]).invited == ["ann@example.com"]


def test_withdrawing_stops_mail_that_has_not_left(panel, inviter, picnic, as_user, guest):
    invite(panel, "ann@example.com")
    withdrawal = {"withdraw": inviter.sent().get().pk}
    picnic.members.append(guest.pk)
    as_user(guest).post(PANEL + "people/", withdrawal)
    assert Mail.objects.exists()
    assert "ann@example.com" not in panel.post(PANEL + "people/", withdrawal).text
    assert not Mail.objects.exists()


def test_only_friends_are_invited_by_name(panel, inviter, host, guest):
    friends.ask(host, guest)
    assert "only your friends" in panel.post(PANEL + "people/", {"friend": guest.pk}).text
    friends.accept(guest, host)
    for _ in range(2):
        panel.post(PANEL + "people/", {"friend": guest.pk})
    assert inviter.sent().get().recipient == guest


@pytest.mark.parametrize("field", ["friend", "withdraw"])
@pytest.mark.parametrize("value", ["", "x", "-1", "9" * 40, "²", "\0"])
def test_a_bad_id_changes_nothing(panel, inviter, field, value):
    assert panel.post(PANEL + "people/", {field: value}).status_code == 200
    assert not inviter.sent().exists()
