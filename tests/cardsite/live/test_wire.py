"""Clients that never read, flood or crowd. These fail too if Daphne changes under ``wire``."""

import json
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import pytest
from websockets.client import ClientProtocol
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode
from websockets.sync.client import connect
from websockets.uri import parse_uri

from accounts import presence
from tests.harness.site import ROOT
from tests.harness.waiting import free_port, is_listening, wait_until

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def tap():
    """The port of a server whose application does only what its path says."""
    port = free_port()
    command = [sys.executable, "-m", "tests.cardsite.live.tap", str(port)]
    with subprocess.Popen(command, cwd=ROOT) as process:
        try:
            wait_until(lambda: is_listening(port), 60, "Daphne to start")
            yield port
        finally:
            process.kill()


@contextmanager
def raw_socket(port, path):
    """A socket past its handshake, with small buffers, that reads only when it is told to."""
    protocol = ClientProtocol(parse_uri(f"ws://127.0.0.1:{port}{path}"))
    with socket.socket() as raw:
        raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        raw.settimeout(20)
        raw.connect(("127.0.0.1", port))
        raw.sendall(protocol.connect().serialize())
        answer = b""
        while not answer.endswith(b"\r\n\r\n"):
            answer += raw.recv(1)
        yield raw


def report(port, path):
    with connect(f"ws://127.0.0.1:{port}/report{path}", proxy=None) as asking:
        return json.loads(asking.recv(20))


def test_messages_of_every_length_arrive_whole_and_in_order(tap):
    lengths = [1, 125, 126, 65_535, 65_536, 7, 40_000, 2]
    with connect(f"ws://127.0.0.1:{tap}/lengths", proxy=None) as client:
        for start in (0, 4):
            client.send(json.dumps(lengths[start : start + 4]))
            for length in lengths[start : start + 4]:
                assert client.recv(20) == "x" * length


def test_a_handshake_may_wait_longer_than_daphnes_five_seconds(tap):
    with connect(f"ws://127.0.0.1:{tap}/slow-login", proxy=None, open_timeout=30) as client:
        client.send("[1]")
        assert client.recv(20) == "x"


def test_a_client_that_never_reads_is_dropped_before_much_is_held_for_it(tap):
    with raw_socket(tap, "/gush"):
        assert 0 < wait_until(lambda: report(tap, "/gush").get("sent")) < 500_000


def test_frames_that_are_not_being_handled_stay_in_the_network(tap):
    with raw_socket(tap, "/stall") as raw:
        raw.settimeout(2.5)
        frames = Frame(Opcode.TEXT, b"x" * 4000).serialize(mask=True) * 10_000
        with pytest.raises(TimeoutError):
            raw.sendall(frames)
        assert 0 < report(tap, "/stall")["waiting"] < 270


def test_a_flood_of_pings_is_read_slowly(tap):
    with raw_socket(tap, "/pings") as raw:
        began = time.monotonic()
        raw.sendall(Frame(Opcode.PING, b"").serialize(mask=True) * 2000)
        pongs = b""
        while len(pongs) < 2 * 60:
            pongs += raw.recv(4096)
        assert time.monotonic() - began > 1.5


def test_a_burst_is_held_back_but_not_lost(tap):
    with connect(f"ws://127.0.0.1:{tap}/lengths", proxy=None, max_queue=None) as client:
        for length in range(1, 301):
            client.send(f"[{length}]")
        assert [len(client.recv(20)) for _ in range(300)] == list(range(1, 301))


def test_a_message_past_the_limit_closes_the_socket_even_in_fragments(tap):
    with raw_socket(tap, "/lengths") as raw:
        first = Frame(Opcode.TEXT, b"[1".ljust(3000), fin=False)
        last = Frame(Opcode.CONT, b"]".rjust(3000))
        raw.sendall(first.serialize(mask=True) + last.serialize(mask=True))
        # A close frame with 1009, and then the end, though this client never answers it.
        with raw.makefile("rb") as received:
            opcode, length = received.read(2)
            assert (opcode, received.read(length)[:2]) == (0x88, (1009).to_bytes(2))
            with pytest.raises(ConnectionResetError):
                received.read()


def site_socket(site, player):
    url = f"ws://127.0.0.1:{site.port}/ws/site/"
    return connect(url, additional_headers=player.headers, proxy=None, max_queue=None)


def ping(client):
    """The pong, or the code with which the socket has been closed."""
    try:
        client.send('{"type": "ping"}')
        while json.loads(client.recv(20))["type"] != "pong":
            pass
    except ConnectionClosed as closed:
        return closed.rcvd and closed.rcvd.code
    return "pong"


def test_one_user_gets_only_so_many_sockets(site, new_player):
    crowd, other = new_player(), new_player()
    with ExitStack() as stack:
        clients = [stack.enter_context(site_socket(site, crowd)) for _ in range(120)]
        answers = [ping(client) for client in clients]
        assert answers.count("pong") == presence.MAX_SOCKETS_PER_USER
        assert set(answers) == {"pong", 4429}
        assert ping(stack.enter_context(site_socket(site, other))) == "pong"

    def is_let_in():
        with site_socket(site, crowd) as client:
            return ping(client) == "pong"

    wait_until(is_let_in)


def test_a_flood_closes_its_socket_and_no_other(site, new_player):
    with site_socket(site, new_player()) as flooder, site_socket(site, new_player()) as other:
        with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
            for _ in range(2000):
                flooder.send('{"type": "ping"}')
            while True:
                flooder.recv(20)
        assert closed.value.rcvd.code == 4429
        assert ping(other) == "pong"
