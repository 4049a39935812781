"""`cardsite blackjack` against a real site."""

import os
import re
import signal
import stat
import subprocess
import termios

import httpx
import pytest
from django.urls import reverse

from blackjack.console import main, service, tokens
from tests.blackjack.seats import Seat, accepted, run_out_the_clock_on_site, stack_on_site
from tests.blackjack.terminal import Terminal, client_options
from tests.harness.waiting import free_port


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs the client in this process, with piped keys. Gives its status, output and errors."""
    monkeypatch.setattr(tokens, "token_file", lambda: tmp_path / "tokens.json")

    def run_client(*arguments, keys=""):
        reading, writing = os.pipe()
        os.write(writing, keys.encode())
        os.close(writing)
        with os.fdopen(reading) as pipe:
            monkeypatch.setattr("sys.stdin", pipe)
            return main(arguments), *capsys.readouterr()

    return run_client


def test_a_round_is_played_with_single_keys_and_ctrl_c_settles_the_next(site, new_player, tmp_path):
    player = new_player()
    with Terminal(tmp_path, "--url", site.url, CARDSITE_TOKEN=player.token) as terminal:
        code = re.search(r"table (\w{6})", terminal.expect("Your bet, 1 to 500: 10"))[1]
        stack_on_site(site, code, "A5", dealer="97", then="42" + "TTT7")
        terminal.type("2.5\r")
        terminal.expect("A bet is a whole number of chips.")
        terminal.type("999\r")
        terminal.expect("This table takes bets from 1 to 500.")
        terminal.type("26\x7f5\r")
        table = terminal.expect("[H] Hit")
        assert all(text in table for text in ("│ 9♠││░░░│", "│ A♠││ 5♠│", "6/16"))
        terminal.type("c")
        terminal.expect("The coach says: Hit.")
        terminal.type("HS")
        terminal.expect("Beats the dealer +25")
        terminal.type("\r")
        terminal.expect("[P] Split")
        terminal.process.send_signal(signal.SIGINT)
        assert "Traceback" not in terminal.expect("Stopped. Your chips are kept.")
        assert terminal.process.wait(20) == 130
        assert termios.tcgetattr(terminal.keyboard)[3] & termios.ECHO
    assert Seat.on_site(site, player).chips == 1050


@pytest.mark.parametrize(
    ("keys", "chips"), [("5\ns\nq\n", 1005), ("5\ns\n\nq", 1000), ("ten\n", 1000)]
)
def test_a_script_bets_only_when_it_asks_to(run, site, new_player, monkeypatch, keys, chips):
    player = new_player()
    seat = Seat.on_site(site, player)
    stack_on_site(site, seat.start(), "TT", dealer="98", then="2T3T")
    monkeypatch.setenv("CARDSITE_TOKEN", player.token)
    assert run("--url", site.url, "--join", seat.code, keys=keys)[0] == 0
    assert seat.chips == chips


@pytest.fixture
def pair(site, new_player):
    """The console's player, seated first, and a neighbour."""
    player = new_player()
    own, neighbour = Seat.on_site(site, player), Seat.on_site(site, new_player())
    stack_on_site(site, own.start(neighbour), "TT", "T9", dealer="98")
    return player.token, own, neighbour


def test_quitting_waits_for_the_dealer_and_gives_the_balance_after_the_payout(
    run, site, pair, monkeypatch
):
    token, own, neighbour = pair
    for seat in (neighbour, own):
        seat.do("bet", amount=10)
    accepted(neighbour.act("leave"))
    neighbour.join(own.code)
    monkeypatch.setenv("CARDSITE_TOKEN", token)
    output = run("--url", site.url, "--join", own.code, keys="q")[1]
    assert output.endswith("Your chips: 1,010\n")


def test_quitting_before_the_others_have_played_says_what_is_at_stake(run, site, pair, monkeypatch):
    token, own, neighbour = pair
    neighbour.do("bet", amount=10)
    monkeypatch.setenv("CARDSITE_TOKEN", token)
    output = run("--url", site.url, "--join", own.code, keys="25\nq")[1]
    assert all(text in output for text in ("Blackjack pays 3 to 2", "Time left: "))
    assert "Your chips: 975\nYour bet of 25 stands" in output


def test_a_missed_round_is_announced_and_its_digits_forgotten(site, pair, tmp_path):
    token, own, neighbour = pair
    with Terminal(
        tmp_path, "--url", site.url, "--join", own.code, CARDSITE_TOKEN=token
    ) as terminal:
        terminal.expect("Your bet, 1 to 500: 10")
        terminal.type("37")
        terminal.expect("500: 37")
        neighbour.do("bet", amount=10)
        run_out_the_clock_on_site(site, own.code)
        terminal.expect("Your time ran out, so the round was dealt without you.")
        neighbour.finish()
        terminal.expect("Your bet, 1 to 500: 10")


def test_a_returned_bet_and_a_removal_are_told_with_their_reasons(site, pair, tmp_path):
    token, own, neighbour = pair
    with Terminal(
        tmp_path, "--url", site.url, "--join", own.code, CARDSITE_TOKEN=token
    ) as terminal:
        terminal.expect("Your bet, 1 to 500: 10")
        terminal.type("\r")
        terminal.expect("Waiting for the other players")
        accepted(own.act("options", options={"decks": 1}))
        terminal.expect("The host has changed the rules, so your bet was returned.")
        accepted(own.act("leave"))
        own.join(own.code)
        accepted(neighbour.act("remove", seat=0))
        terminal.expect("The host has removed you from this room.")


def test_a_finished_soft_hand_shows_one_total(run, site, new_player, monkeypatch):
    player = new_player()
    seat = Seat.on_site(site, player)
    stack_on_site(site, seat.start(), "A9", dealer="98")
    monkeypatch.setenv("CARDSITE_TOKEN", player.token)
    output = run("--url", site.url, "--join", seat.code, keys="5\nsq")[1]
    assert re.findall(r"You  (\S+)", output)[-1] == "20"
    assert "You  10/20" in output


def test_chips_that_come_from_another_table_can_be_bet(site, new_player, tmp_path):
    player = new_player()
    elsewhere = Seat.on_site(site, player)
    stack_on_site(site, elsewhere.start(max_bet=1000), "TT", dealer="98")
    elsewhere.do("bet", amount=1000)
    with Terminal(tmp_path, "--url", site.url, CARDSITE_TOKEN=player.token) as terminal:
        terminal.expect("You have too few chips")
        elsewhere.finish()
        assert "your chips: 2,000" in terminal.expect("Your bet, 1 to 500")


def test_the_token_is_asked_for_once_and_kept_private(run, site, new_player):
    _, output, _ = run("--url", site.url, keys=f" {new_player().token} \nq")
    assert site.url + reverse("accounts:tokens") in output
    status, output, errors = run("--url", site.url.removeprefix("http://") + "/", keys="q")
    assert (status, errors) == (0, "")
    assert "token" not in output
    assert stat.S_IMODE(tokens.token_file().stat().st_mode) == 0o600


@pytest.mark.parametrize("token", ["wrong", "密码"])
def test_a_wrong_token_gets_one_line_and_is_not_kept(run, site, token):
    status, _, errors = run("--url", site.url, keys=f"{token}\n")
    assert (status, errors) == (
        1,
        "That API token is not valid. Run this again to enter another.\n",
    )
    assert tokens.recall(site.url) is None


def test_a_revoked_token_is_forgotten(run, site):
    tokens.remember(site.url, "revoked")
    assert run("--url", site.url)[0] == 1
    assert tokens.recall(site.url) is None


def test_a_server_that_is_down_gets_one_line_and_no_data_folder_is_made(tmp_path):
    url = f"http://127.0.0.1:{free_port()}"
    done = subprocess.run(**client_options(tmp_path, "--url", url), capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr == f"Cannot reach {url}. Is the server running?\n"
    assert not list(tmp_path.iterdir())


def test_a_wrong_code_gets_one_line(run, site, new_player):
    status, _, errors = run("--url", site.url, "--join", "nosuch", keys=new_player().token)
    assert (status, errors) == (1, "No room has that code.\n")


def test_a_lost_reply_is_asked_for_again_and_the_bet_taken_once(site, new_player, monkeypatch):
    player = new_player()
    seat = Seat.on_site(site, player)
    stack_on_site(site, seat.start(), "T2", dealer="97")
    deliver, keys = httpx.HTTPTransport.handle_request, []

    def lose_the_first_reply(transport, request):
        response = deliver(transport, request)
        keys.append(request.headers["Idempotency-Key"])
        if len(keys) == 1:
            response.close()
            raise httpx.ReadError("The reply was lost.")
        return response

    with monkeypatch.context() as patch:
        patch.setattr(httpx.HTTPTransport, "handle_request", lose_the_first_reply)
        client = service.Service(site.url, player.token)
        snapshot = client.post(f"blackjack/games/{seat.code}/bet", {"amount": 10})
    assert keys == [keys[0]] * 2
    assert (snapshot["game"]["phase"], seat.chips) == ("playing", 990)
