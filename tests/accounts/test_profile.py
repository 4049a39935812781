"""The profile page, tokens, and a player's right to their data and to leave."""

import gzip
import json
import re

import pytest
from asgiref.sync import async_to_sync
from django.contrib.auth import get_user
from django.core import serializers

from accounts import friends, logins, registry, relations
from accounts.invitations import receiving
from accounts.models import ApiToken, Friendship, Invitation, Mail, User
from cardsite.lib import json_files


@pytest.fixture
def reauthenticated(as_user, host):
    client = as_user(host)
    client.post("/accounts/reauthenticate/", {"password": "a long password"})
    return client


def test_the_account_is_in_settings_and_not_on_the_profile(client, as_user, inviter, host):
    ApiToken.issue(host, "my bot")
    path = host.get_absolute_url()
    for private in ("mei@example.com", "my bot", "Delete my account"):
        assert private in as_user(host).get("/accounts/settings/").text
        assert private not in as_user(host).get(path).text + client.get(path).text


def test_panels_come_in_order(client, host, monkeypatch):
    def panel(order):
        return registry.ProfilePanel(
            "accounts/problem.html", lambda _, user: {"problem": f"{user} {order}"}, order
        )

    monkeypatch.setattr(registry, "profile_panels", [panel(30), panel(10)])
    assert re.findall(r"mei \d+", client.get(host.get_absolute_url()).text) == ["mei 10", "mei 30"]


@pytest.mark.parametrize("pk", [999, 10**30])
def test_an_unknown_player_is_not_found(client, db, pk):
    assert client.get(f"/players/{pk}/").status_code == 404


def test_a_token_is_shown_once_kept_hashed_and_revoked_by_its_owner(as_user, host, guest):
    client = as_user(host)
    token = re.search(r"cs_[\w-]{43}", client.post("/accounts/tokens/", {"label": "bot"}).text)[0]
    assert token not in client.get(host.get_absolute_url()).text
    assert token not in serializers.serialize("json", ApiToken.objects.all())
    revocation = {"revoke": logins.by_token(token).token_id}
    as_user(guest).post("/accounts/tokens/", revocation)
    assert logins.by_token(f" {token} ") == logins.Caller.of(host, token_id=revocation["revoke"])
    client.post("/accounts/tokens/", revocation)
    assert logins.by_token(token) is None


def test_tokens_are_limited(as_user, host):
    client = as_user(host)
    answers = [client.post("/accounts/tokens/").text for _ in range(21)]
    assert "at most 20 tokens" in answers[-1]
    assert ApiToken.objects.count() == 20


def add_section(monkeypatch, read):
    sections = [*relations.sections(), relations.Section("picnics", read)]
    monkeypatch.setattr(relations, "sections", lambda: sections)


def test_the_download_holds_each_apps_data_and_no_secret(as_user, inviter, third, monkeypatch):
    host = inviter.user
    add_section(monkeypatch, lambda user: [user.username])
    friends.ask(host, third)
    ApiToken.issue(host, "bot")
    inviter.invite_by_mail(["ann@example.com"])
    answer = as_user(host).get("/accounts/data/")
    data = answer.json()
    assert data["account"]["addresses"] == [{"email": "mei@example.com", "verified": True}]
    assert data["friends"]["requests_sent"] == ["小林"]
    assert data["invitations"]["sent"][0]["email"] == "ann@example.com"
    assert data["picnics"] == ["mei"]
    for secret in (host.password, ApiToken.objects.get().digest, Invitation.objects.get().code):
        assert secret not in answer.text


@pytest.mark.parametrize(("encoding", "decode"), [("", bytes), ("gzip, br", gzip.decompress)])
def test_a_large_download_comes_in_chunks(as_user, host, monkeypatch, encoding, decode):
    monkeypatch.setattr(json_files, "CHUNK_BYTES", 500)
    add_section(monkeypatch, lambda user: iter(range(1000)))
    answer = as_user(host).get("/accounts/data/", headers={"Accept-Encoding": encoding})

    async def read():
        return [chunk async for chunk in answer.streaming_content]

    chunks = async_to_sync(read)()
    assert max(map(len, chunks)) == 500
    assert json.loads(decode(b"".join(chunks)))["picnics"] == list(range(1000))


def test_only_a_known_avatar_can_be_chosen(as_user, host):
    client = as_user(host)
    assert client.post("/accounts/avatar/", {"avatar": "fox"}).status_code == 204
    assert client.post("/accounts/avatar/", {"avatar": "<svg>"}).status_code == 400
    assert User.objects.get().avatar == "fox"


def test_deleting_needs_the_password_and_the_name(as_user, reauthenticated, host):
    stale = as_user(host).post("/accounts/delete/", {"name": "mei"})
    assert stale.url.startswith("/accounts/reauthenticate/")
    assert "Nothing was deleted" in reauthenticated.post("/accounts/delete/", {"name": "bo"}).text
    assert User.objects.named("mei")


def test_deleting_leaves_no_name_or_address(reauthenticated, inviter, host, guest):
    friends.ask(host, guest)
    inviter.invite_by_mail(["ann@example.com"])
    answer = reauthenticated.post("/accounts/delete/", {"name": "MEI"}, follow=True)
    assert "has been deleted" in answer.text
    assert not get_user(reauthenticated).is_authenticated
    assert list(User.objects.all()) == [guest]
    assert not Friendship.objects.exists()
    assert not Mail.objects.exists()
    assert Invitation.objects.values_list("sender", "email").get() == (None, "")


def test_deleting_removes_the_invitation_that_brought_the_player(inviter, guest):
    inviter.invite_by_mail(["bo@example.com"])
    receiving.take_up(inviter.sent().get(), guest)
    guest.delete()
    assert Invitation.objects.get().email == ""
    assert not Mail.objects.exists()


def test_the_tokens_address_leads_to_settings_and_makes_none(client, host):
    client.force_login(host)
    assert client.get("/accounts/tokens/").url == "/accounts/settings/#api-tokens"
    assert not host.api_tokens.exists()
