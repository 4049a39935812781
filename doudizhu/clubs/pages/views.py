"""The pages that show a club, and the forms that open one and join one."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Any, Literal

from django.core.paginator import Paginator
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from accounts import bans, guests
from accounts.logins import Caller
from accounts.models import User
from accounts.views.access import PlayerRequest, for_players, shows_refusals
from cards_core import Refusal
from cardsite import errors
from cardsite.lib import addresses, preferences, qr_codes
from cardsite.lib.limits import Limit, client_address
from doudizhu.clubs import changes, lifecycle, schedule, seasons
from doudizhu.clubs import members as places
from doudizhu.clubs.models import Club, Member, Season
from doudizhu.clubs.pages import downloads, forms
from doudizhu.clubs.pages.overview import Grid, Overview, row_of
from doudizhu.clubs.schemas import NewClub, Schedule
from doudizhu.options import house_rules

View = Callable[..., HttpResponse]

_LINES_A_PAGE, _EVENINGS_A_PAGE, _ROWS_A_PAGE = 30, 13, 60
_LINES_ON_TELEVISION, _EVENINGS_ON_TELEVISION = 15, 10
_SPREADSHEETS = Limit("season-csv", 20, 60, "too_many_tries")


def club_page(needs: Literal["link", "look", "organiser"]) -> Callable[[View], View]:
    """Gives the view an ``Overview`` in place of the code. Anyone else goes to the club's link."""

    def decorate(view: View) -> View:
        @shows_refusals
        @wraps(view)
        def wrapped(request: HttpRequest, code: str, **arguments: Any) -> HttpResponse:
            user_id = request.user.pk
            seen = Overview(changes.find(code, user_id, client_address(request)), user_id)
            if needs != "link" and not seen.may_look:
                return redirect(seen.club)
            if needs == "organiser" and not seen.is_organiser:
                raise Refusal("not_club_organiser")
            with timezone.override(preferences.zone_of(request) or seen.club.zone):
                return view(request, seen, **arguments)

        return wrapped

    return decorate


def show(request: HttpRequest, seen: Overview, name: str, **more: Any) -> HttpResponse:
    link = addresses.public_url(seen.club.get_absolute_url())
    context = {"club": seen.club, "seen": seen, "link": link} | more
    context["qr_code"] = lambda: qr_codes.data_uri(link)
    return render(request, f"clubs/{name}.html", context)


def submit(form: BaseForm, save: Callable[[], HttpResponse | None]) -> HttpResponse | None:
    """Saves a valid form. A refusal becomes the form's error, so what was typed stays."""
    try:
        return save() if form.is_valid() else None
    except Refusal as refusal:
        form.add_error(None, errors.message(refusal))
        return None


def posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


@shows_refusals
def mine(request: HttpRequest) -> HttpResponse:
    """The top bar's Club: someone's only club, else their clubs and the form for a new one."""
    own = Member.objects.filter(user_id=request.user.pk or 0, status__in=["in", "waiting"])
    clubs = list(changes.CLUBS.filter(pk__in=own.values("club")).order_by("name"))
    if len(clubs) == 1 and request.method != "POST" and "all" not in request.GET:
        return redirect(clubs[0])
    form = forms.NewClubForm(posted(request), initial={"hour": "19:00"})
    if request.user.is_authenticated:
        del form.fields["name"]

    rules = house_rules(request.user)

    def set_up(club: Club) -> None:
        club.format["options"] = rules
        if form.cleaned_data["day"]:
            schedule.set_schedule(club, Schedule(starts=form.starts))

    def save() -> HttpResponse:
        zone = timezone.get_current_timezone_name()
        name = guests.read_name(form.cleaned_data.get("name", request.user.get_username()))
        caller = replace(Caller.of(_user(request, name)), name=name)
        asked = NewClub(name=form.cleaned_data["title"], time_zone=zone)
        return redirect(lifecycle.open_club(caller, asked, set_up=set_up))

    context = {"clubs": clubs, "form": form, "takes_guests": guests.are_allowed()}
    return submit(form, save) or render(request, "clubs/mine.html", context)


@for_players
def by_id(request: PlayerRequest, pk: int) -> HttpResponse:
    found = row_of(changes.CLUBS, pk)
    return redirect(found if Overview(found, request.user.pk).is_member else "clubs:mine")


@club_page("link")
def club(request: HttpRequest, seen: Overview) -> HttpResponse:
    """The one link. Someone who types a member's name is first asked whether it is theirs."""
    known_as = seen.own or seen.former_place
    name = known_as.name if known_as else request.user.get_username()
    form = forms.NameForm(posted(request), initial={"name": name})

    def join() -> HttpResponse:
        name = guests.read_name(form.cleaned_data["name"])
        place = None if seen.own else places.place_to_claim(seen.club, name)
        if place and "is_me" not in request.POST:
            return show(request, seen, "claim", place=place, form=forms.NameForm())
        caller = Caller.of(_user(request, name, is_claim=place is not None))
        changes.perform(seen.club, caller, lambda it: places.join(it, caller.user_id, name))
        return redirect(seen.club)

    more = {"form": form, "takes_guests": guests.are_allowed()}
    return submit(form, join) or show(request, seen, "club", **more)


def _user(request: HttpRequest, name: str, *, is_claim: bool = False) -> User:
    """Whoever is logged in, or a new guest. An account outside the club may have a place's name."""
    if isinstance(request.user, User):
        return request.user
    if bans.is_banned(request):
        raise Refusal("club_not_open_to_you")
    holder = User.objects.named(name)
    return guests.admit(request, "" if is_claim and holder and not holder.is_guest else name)


@club_page("look")
def members(request: HttpRequest, seen: Overview) -> HttpResponse:
    rows = seen.club.members.filter(claims=None) if seen.is_organiser else seen.club.present
    ordered = rows.order_by("status", "-is_organiser", "name_key")
    page = Paginator(ordered, _ROWS_A_PAGE).get_page(request.GET.get("page"))
    return show(request, seen, "members", page=page)


@club_page("look")
def evenings(request: HttpRequest, seen: Overview) -> HttpResponse:
    page = Paginator(seasons.scored(seen.club), _ROWS_A_PAGE).get_page(request.GET.get("page"))
    return show(request, seen, "evenings", page=page)


@club_page("look")
def season(request: HttpRequest, seen: Overview) -> HttpResponse:
    choices = seasons.choices(seen.club)
    chosen = _chosen_season(request, seen.club, choices)
    page = Paginator(seasons.table(chosen), _LINES_A_PAGE).get_page(request.GET.get("page"))
    columns = Paginator(seasons.evenings_of(chosen), _EVENINGS_A_PAGE)
    days = columns.get_page(request.GET.get("days"))
    grid = Grid.of(chosen, list(page), list(days))
    more = {"page": page, "days": days, "choices": choices, "picture": downloads.picture(chosen)}
    return show(request, seen, "season", grid=grid, **more)


@club_page("look")
def season_csv(request: HttpRequest, seen: Overview) -> HttpResponse:
    _SPREADSHEETS.spend(request.user.pk or client_address(request))
    return downloads.season_csv(_chosen_season(request, seen.club, seasons.choices(seen.club)))


@club_page("link")
def television(request: HttpRequest, seen: Overview, key: str) -> HttpResponse:
    """A long table turns its page every 12 seconds."""
    if not constant_time_compare(key, seen.television_key):
        raise Refusal("not_found")
    chosen = _chosen_season(request, seen.club, seasons.choices(seen.club))
    pages = Paginator(seasons.table(chosen), _LINES_ON_TELEVISION)
    page = pages.page(int(timezone.now().timestamp()) // 12 % pages.num_pages + 1)
    stamp = f"{seen.club.results_stamp}-{chosen.key}-{chosen.best}-{page.number}"
    if request.GET.get("stamp") == stamp:
        return HttpResponse(status=204)
    grid = Grid.of(chosen, list(page), list(seasons.evenings_of(chosen)[:_EVENINGS_ON_TELEVISION]))
    name = "television_now" if "stamp" in request.GET else "television"
    return show(request, seen, name, grid=grid, page=page, stamp=stamp)


@club_page("link")
def calendar(request: HttpRequest, seen: Overview) -> HttpResponse:
    return downloads.calendar(seen.club)


@club_page("look")
def poster(request: HttpRequest, seen: Overview) -> HttpResponse:
    return show(request, seen, "poster", is_local_only=addresses.is_local_only())


def _chosen_season(request: HttpRequest, of: Club, choices: list[Season]) -> Season:
    asked = (each for each in choices if each.key == request.GET.get("season"))
    return next(asked, None) or seasons.current(of)
