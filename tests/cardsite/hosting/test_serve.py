"""`cardsite serve`, from an empty data folder to a working site."""

import re
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from tests.harness import playing
from tests.harness.site import ROOT, Site
from tests.harness.sockets import RoomSocket
from tests.harness.waiting import wait_until


def test_the_health_check_is_open(site):
    assert site.http.get("/healthz").json() == {"status": "ok"}


def test_static_files_are_served_hashed_and_compressed(site):
    path = re.search(r'src="(/static/cardsite/js/boot\.\w+\.js)"', site.http.get("/").text)[1]
    response = site.http.get(path)
    assert response.headers["content-encoding"] == "gzip"
    assert response.headers["x-content-type-options"] == "nosniff"
    assert "immutable" in response.headers["cache-control"]


def test_the_start_says_where_the_site_is_and_how_to_make_an_admin(site):
    assert f"Cardsite is at {site.url}/" in site.log
    assert "Only this computer can connect" in site.log
    assert re.search(rf"{site.url}/setup/[\w-]{{32}}/", site.log)


@pytest.mark.slow
def test_the_secret_key_is_made_once_and_is_private(tmp_path):
    site = Site(tmp_path)
    read_key = "from django.conf import settings; result = settings.SECRET_KEY"
    assert site.python(read_key) == site.python(read_key)
    assert (tmp_path / "secret_key").stat().st_mode & 0o077 == 0


def test_a_second_process_on_sqlite_is_refused_with_the_reason(site):
    second = site.run("serve", "--port", "0", check=False)
    assert second.returncode == 1
    assert "DATABASE_URL" in second.stderr
    assert "REDIS_URL" in second.stderr


def test_a_port_in_use_is_named(site, make_site):
    second = make_site().run("serve", "--port", str(site.port), check=False)
    assert second.returncode == 1
    assert "Address already in use" in second.stderr
    assert "Traceback" not in second.stderr


def test_open_to_the_network_it_answers_to_any_name_and_stops_cleanly(start_site):
    site = start_site(host="0.0.0.0")
    by_name = {"Host": f"laptop.local:{site.port}", "Origin": f"http://laptop.local:{site.port}"}
    with httpx.Client(base_url=site.url, headers=by_name, timeout=60, trust_env=False) as friend:
        friend.get("/accounts/signup/")
        form = {"username": "bo", "password1": "a long password"}
        form["csrfmiddlewaretoken"] = friend.cookies["cardsite_csrf"]
        assert friend.post("/accounts/signup/", data=form).status_code == 302
        assert friend.get("/friends/").status_code == 200
    assert "0.0.0.0" not in site.log.splitlines()[0]
    assert "█▄" in site.log or "Only this computer" in site.log

    (mei,) = site.players("mei")
    code = playing.call(site, mei, "blackjack/games")["code"]
    with (
        RoomSocket(site, mei, code) as seated,
        socket.create_connection(("127.0.0.1", site.port)) as unfinished,
    ):
        unfinished.sendall(b"GET / HTTP/1.1\r\n")
        seated.receive()
        site.stop()
        with pytest.raises(ConnectionClosed) as closed:
            seated.next_of("nothing")
    assert closed.value.rcvd.code == 1012
    assert site.process.returncode == 0
    assert site.log.endswith("Stopped. Every game is saved.\n")
    assert not re.search("WARNING|ERROR", site.log)


def test_it_stops_cleanly_in_the_middle_of_requests(start_site):
    site, answers = start_site(), []

    def keep_asking():
        with suppress(httpx.TransportError):
            while True:
                answers.append(site.http.get("/accounts/login/").status_code)

    with ThreadPoolExecutor() as visitors:
        for _ in range(4):
            visitors.submit(keep_asking)
        wait_until(lambda: len(answers) > 4)
        site.stop()
    assert site.process.returncode == 0
    assert set(answers) <= {200, 503}


def test_daphnes_own_command_serves_pages_and_runs_the_clock(make_site):
    site = make_site()
    (mei,) = site.players("mei")
    command = [sys.executable, "-m", "daphne", "-p", str(site.port), "cardsite.asgi:application"]
    site.process = subprocess.Popen(command, cwd=ROOT, env=site.environment)
    try:
        site.wait()
        script = re.search(r'src="(/static/[^"]+)"', site.http.get("/").text)[1]
        assert site.http.get(script).status_code == 200
        code = playing.call(site, mei, "rooms", {"game": "doudizhu"})["code"]
        with RoomSocket(site, mei, code) as seated:
            for _ in range(2):
                seated.send("add_bot", level="easy")
            seated.send("ready")
            seated.until(lambda snapshot: snapshot["game"])
            seated.send("auto", on=True)
            seated.until(lambda snapshot: snapshot["game"]["turn"] > 4)
            site.stop()
            with pytest.raises(ConnectionClosed) as closed:
                seated.next_of("nothing")
        assert closed.value.rcvd.code == 1012
    finally:
        site.stop()
    assert (site.data_dir / "address").read_text() == site.url
