"""`cardsite blackjack`: the arguments, the token, and one clear line however it ends."""

import argparse
import getpass
import os
import sys
import time
import uuid
from collections.abc import Sequence
from contextlib import closing, suppress
from urllib.parse import quote

import httpx
from rich.console import Console
from rich.live import Live

from blackjack.console import keyboard, tokens
from blackjack.console.language import gettext as _
from blackjack.console.service import Failure, Refused, Service, WrongToken
from blackjack.console.session import POLL_SECONDS, Session
from cards_core.text import tidy

TOKENS_PAGE = "/accounts/tokens/"
_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    try:
        with closing(_log_in(arguments.url)) as service:
            _sit(service, arguments.join)
    except Failure as failure:
        print(failure, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(_("Stopped. Your chips are kept."), file=sys.stderr)
        return _INTERRUPTED
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="cardsite blackjack",
        description=_("Play Blackjack in this terminal."),
        epilog=_("The API token is asked for once. CARDSITE_TOKEN, if set, is used instead."),
    )
    parser.add_argument(
        "--url",
        type=_site_address,
        default=os.environ.get("CARDSITE_URL") or "http://127.0.0.1:8000",
        help=_("the site's address"),
    )
    parser.add_argument("--join", metavar="CODE", help=_("sit at this table, not at a new one"))
    return parser


def _site_address(text: str) -> str:
    address = tidy(text) if "://" in tidy(text) else f"http://{tidy(text)}"
    with suppress(httpx.InvalidURL):
        url = httpx.URL(address)
        if url.scheme in ("http", "https") and url.host:
            return f"{url.scheme}://{url.netloc.decode()}"
    raise argparse.ArgumentTypeError(_("“%(text)s” is not a web address.") % {"text": text})


def _log_in(url: str) -> Service:
    given = tidy(os.environ.get("CARDSITE_TOKEN", ""))
    known = given or tokens.recall(url)
    if not known:
        # Nobody should go and fetch a token only to learn that the server is down.
        with closing(Service(url, "none")) as visitor, suppress(WrongToken):
            visitor.get("blackjack/wallet")
    token = known or _ask_for_token(url)
    service = Service(url, token)
    try:
        service.get("blackjack/wallet")
    except WrongToken:
        if not given:
            tokens.forget(url)
        raise
    if not known:
        try:
            tokens.remember(url, token)
        except OSError as error:
            print(
                _("The token could not be saved: %(reason)s") % {"reason": error}, file=sys.stderr
            )
    return service


def _ask_for_token(url: str) -> str:
    print(_("Make an API token at %(page)s and paste it here.") % {"page": url + TOKENS_PAGE})
    token = ""
    with suppress(EOFError):
        token = getpass.getpass(_("Token: ")) if sys.stdin.isatty() else keyboard.read_line()
    if not tidy(token):
        raise Failure(_("No token was given."))
    return tidy(token)


def _sit(service: Service, code: str | None) -> None:
    if code:
        code = tidy(code).rstrip("/").rpartition("/")[2]  # The table's link will do too.
        if service.get(f"rooms/{quote(code)}")["game_name"] != "blackjack":
            raise Failure(_("That room is not a Blackjack table."))
        snapshot = service.post(f"rooms/{quote(code)}/join")
    else:
        snapshot = service.post("blackjack/games")
    console = Console(highlight=False)
    try:
        with suppress(EOFError), keyboard.single_keys():
            _play(Session(service, snapshot), console)
    except KeyboardInterrupt:
        _leave(service, snapshot["code"])
        raise
    open_bet = _leave_and_settle(service, snapshot["code"])
    chips = service.get("blackjack/wallet")["chips"]
    print(_("You have left the table. Your chips: %(chips)s") % {"chips": f"{chips:,}"})
    if open_bet:
        line = _("Your bet of %(chips)s stands, and will be settled when the round ends.")
        print(line % {"chips": f"{open_bet:,}"})


def _play(session: Session, console: Console) -> None:
    if console.is_terminal and not console.is_dumb_terminal:
        with Live(console=console, auto_refresh=False, vertical_overflow="visible") as live:
            session.play(lambda table: live.update(table, refresh=True), is_live=True)
    else:
        session.play(console.print, is_live=False)


def _leave_and_settle(service: Service, code: str) -> float:
    """Leaves, and waits if only the dealer has yet to play. Returns the chips still at stake."""
    try:
        snapshot = service.get(f"rooms/{code}")
    except Refused:  # The table has closed.
        return 0
    seat, game = snapshot["seat"], snapshot["game"]
    _leave(service, code)
    try:
        while (now := service.get(f"rooms/{code}")["game"])["phase"] == "dealer":
            time.sleep(POLL_SECONDS)
        if now["round"] != game["round"] or now["phase"] == "finished":
            return 0
    except Refused as refusal:  # It has closed, and paid; or else it allows no spectators.
        if refusal.code == "room_closed":
            return 0
    dealt = [hand for hand in game["hands"] if hand["cards"] and hand["net"] is None]
    own = [hand for hand in dealt if hand["seat"] == seat]
    stakes: list[float] = [hand["bet"] + (hand["insurance"] or 0) for hand in own]
    return sum(stakes)


def _leave(service: Service, code: str) -> None:
    leave = {"id": uuid.uuid4().hex, "type": "leave"}
    with suppress(Failure):  # The table's clock does the same in the end.
        service.post(f"rooms/{code}/actions", leave, retry=False)
