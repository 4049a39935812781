"""The socket that each page keeps: who may open it, its news, and what closes it."""

import json
import re
from contextlib import contextmanager

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from accounts import sockets
from accounts.models import ApiToken

CSRF = "x" * 32


@contextmanager
def listening(site, headers):
    with connect(f"ws://127.0.0.1:{site.port}/ws/site/", additional_headers=headers) as socket:
        assert_open(socket)
        yield socket


def as_page(site, player):
    return {"Origin": site.url, "Cookie": f"sessionid={player.session}"}


def post(site, player, path, /, **form):
    headers = {"Cookie": f"sessionid={player.session}; cardsite_csrf={CSRF}", "X-CSRFToken": CSRF}
    answer = httpx.post(site.url + path, data=form, headers=headers, trust_env=False, timeout=30)
    assert answer.status_code < 400
    return answer


def assert_open(socket):
    socket.send('{"type": "ping"}')
    assert json.loads(socket.recv(20)) == {"type": "pong"}


def assert_logged_out(socket):
    def read_to_the_end():
        while True:
            assert json.loads(socket.recv(20))["code"] == "not_logged_in"

    with pytest.raises(ConnectionClosed) as closed:
        read_to_the_end()
    assert closed.value.rcvd.code == 4401


def test_a_socket_needs_a_login_from_the_sites_own_origin(site, new_player):
    page = as_page(site, new_player())
    for headers in ({}, {"Authorization": "Bearer no"}, page | {"Origin": "http://127.0.0.1:1"}):
        with pytest.raises(InvalidStatus), listening(site, headers):
            pass


def test_a_friend_request_is_news(site, new_player):
    asker, asked = new_player(), new_player()
    with listening(site, as_page(site, asked)) as socket:
        post(site, asker, "/friends/ask/", name=asked.name)
        assert json.loads(socket.recv(20)) == {"type": "event", "name": "friends"}


def test_logging_out_closes_the_page_but_not_the_program(site, new_player):
    player = new_player()
    with listening(site, as_page(site, player)) as page, listening(site, player.headers) as program:
        post(site, player, "/accounts/logout/")
        assert_logged_out(page)
        assert_open(program)


def test_a_new_password_closes_the_page(site, new_player):
    player = new_player()
    with listening(site, as_page(site, player)) as page:
        post(site, player, "/accounts/password/set/", password1="another 1", password2="another 1")
        assert_logged_out(page)


def test_revoking_a_token_closes_the_program_but_not_the_page(site, new_player):
    player = new_player()
    with listening(site, as_page(site, player)) as page, listening(site, player.headers) as program:
        tokens = post(site, player, "/accounts/tokens/").text
        post(site, player, "/accounts/tokens/", revoke=re.search(r'value="(\d+)"', tokens)[1])
        assert_logged_out(program)
        assert_open(page)


def test_a_guests_socket_is_told_to_reconnect_once_they_sign_up(site, new_player):
    player = new_player()
    site.python(
        "from accounts.models import User\n"
        f"User.objects.filter(pk={player.id}).update(is_guest=True)"
    )
    with listening(site, as_page(site, player)) as page:
        form = {"username": f"member{player.id}", "password1": "a long password"}
        cookies = post(site, player, "/accounts/signup/", **form).cookies
        [session] = [value for name, value in cookies.items() if "session" in name]
        with pytest.raises(ConnectionClosed) as closed:
            page.recv(20)
    assert closed.value.rcvd.code == sockets.RECONNECT
    with listening(site, {"Origin": site.url, "Cookie": f"sessionid={session}"}) as page:
        assert_open(page)


def test_a_ban_or_a_deletion_closes_every_socket(site, new_player):
    admin = new_player()
    site.python(
        "from accounts.models import User\n"
        f"User.objects.filter(pk={admin.id}).update(is_staff=True, is_superuser=True)"
    )
    for action in ("ban", "delete_selected"):
        player = new_player()
        form = {"action": action, "_selected_action": player.id, "post": "yes"}
        with listening(site, as_page(site, player)) as page, listening(site, player.headers) as bot:
            post(site, admin, "/admin/accounts/user/", **form)
            assert_logged_out(page)
            assert_logged_out(bot)


@pytest.mark.parametrize(
    "change",
    [
        lambda user, _: user.save(update_fields=["is_active"]),
        lambda user, _: user.delete(),
        lambda user, _: ApiToken.objects.filter(user=user).delete(),
        lambda _, client: client.post("/accounts/logout/"),
    ],
)
def test_closing_does_not_wait_for_the_heartbeat(host, as_user, monkeypatch, change):
    user_id, client, rechecked = host.pk, as_user(host), set()
    ApiToken.issue(host)
    monkeypatch.setattr(sockets, "recheck", rechecked.add)
    change(host, client)
    assert rechecked == {user_id}
