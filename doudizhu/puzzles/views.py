"""The puzzles' pages: the choice of the daily puzzle or the run, and the table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.models import User
from accounts.views.access import PlayerRequest, admits_guests
from cardsite.lobby.pages.home_items import Today
from doudizhu.puzzles import choosing, collection, standings
from doudizhu.puzzles.models import Attempt
from doudizhu.puzzles.wording import THEMES


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    user_id, day = request.user.pk, standings.today()
    context = {
        "day": day,
        "hands": Attempt(puzzle=choosing.of_day(day)).dealt,
        "is_solved": Attempt.objects.filter(user=user_id, day=day, was_solved=True).exists(),
        "streak": standings.streak(user_id),
        "standing": standings.of(user_id),
        "themes": THEMES,
    }
    return render(request, "puzzles/home.html", context)


@never_cache
def table(request: HttpRequest, kind: str) -> HttpResponse:
    """A stranger who follows a link here is offered the button that makes them a guest."""
    if request.method == "POST":
        return _enter(request)
    if not request.user.is_authenticated:
        return redirect("doudizhu:puzzles:home")
    theme = request.GET.get("theme", "") if kind == "run" else ""
    theme = theme if theme in THEMES else ""
    # A reload keeps a failed puzzle of the run on the table, for another try.
    last = choosing.current(request.user.pk, daily=False) if kind == "run" else None
    is_on_theme = last and theme in ("", collection.shipped()[last.puzzle].theme)
    context = {
        "kind": kind,
        "theme": theme,
        "theme_name": THEMES.get(theme),
        "resumes": bool(last and is_on_theme and not last.was_solved),
        "ends_lesson": "lesson" in request.GET,
    }
    return render(request, "puzzles/table.html", context)


@admits_guests
def _enter(request: PlayerRequest) -> HttpResponse:
    return redirect(request.get_full_path())


def today(user: User | None) -> Today:
    """The daily puzzle on the home page."""
    own = Attempt.objects.filter(user=user, day=standings.today())
    is_solved = bool(user) and own.filter(was_solved=True).exists()
    return Today(
        title=_("Puzzle"),
        status=_("Solved") if is_solved else _("Not solved"),
        url=reverse("doudizhu:puzzles:daily"),
        icon="puzzle",
        done=is_solved,
    )
