"""The catalogue of games: the installed apps whose config is a ``GameConfig``."""

from collections.abc import Sequence

from django.apps import AppConfig, apps
from django.utils.module_loading import import_string
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from cards_core import Refusal
from cardsite import errors
from cardsite.lib.site_settings import site

errors.register(404, {"game_off": _("This site’s admin has turned that game off.")})


class GameConfig(AppConfig):
    """All that the site must know to offer a game.

    ``verbose_name`` is its title. Its ``urls.py`` is served under ``/<label>/``, and has a page at
    ``rules/``. Code that needs models is named by a dotted path, as apps load before models do.
    """

    # Its tile: a line about it, and a fan of cards ("AS KH") or else a template with a picture.
    blurb: StrOrPromise
    emblem = ""
    picture = ""
    # Its tile's links beside the rules: each a label and a URL's name.
    links: Sequence[tuple[StrOrPromise, str]] = ()
    # Whether its tile comes after the main games'.
    is_extra = False
    has_leaderboard = False
    # The URL's name to which its tile posts, to start a game. A game with rooms needs none.
    play_now = ""

    # Its ``cardsite.lobby.games.Game``, if it is played in rooms.
    room_game = ""
    # Its ninja router, served under ``/api/v1/<label>/``.
    api_router = ""
    # The wording of its refusals: ``{status: {code: message}}``. Other games may share codes.
    refusals = ""

    def ready(self) -> None:
        wordings = import_string(self.refusals) if self.refusals else {}
        for status, messages in wordings.items():
            errors.register(status, messages, game=self.label)


def games() -> list[GameConfig]:
    """All of them, on or off, in the order of ``INSTALLED_APPS``."""
    return [config for config in apps.get_app_configs() if isinstance(config, GameConfig)]


def offered() -> list[GameConfig]:
    """The games that are on."""
    return [config for config in games() if is_on(config.label)]


def is_on(game: str) -> bool:
    return game not in site.games_off


def require_on(game: str) -> None:
    if not is_on(game):
        raise Refusal("game_off")


def is_module_on(module: str) -> bool:
    """Whether a module, such as ``doudizhu.clubs.home``, is outside every game that is off."""
    off = (config for config in games() if not is_on(config.label))
    return not any(f"{module}.".startswith(f"{config.name}.") for config in off)


def is_path_on(path: str) -> bool:
    """An app's pages are under ``/<label>/``, and its API under ``/api/v1/<label>/``."""
    if not site.games_off:
        return True
    label = path.removeprefix("/api/v1").removeprefix("/").partition("/")[0]
    return all(is_module_on(app.name) for app in apps.get_app_configs() if app.label == label)
