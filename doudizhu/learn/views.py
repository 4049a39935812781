"""The pages of Learn: the path, a lesson at the table, and a player's own mistakes."""

from dataclasses import asdict

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.views.access import PlayerRequest, admits_guests, for_players, shows_refusals
from cards_core import Refusal
from cardsite.live.database import write_from_thread
from cardsite.lobby.play import codes
from doudizhu.learn import findings, mistakes
from doudizhu.learn.lessons import LESSONS, Lesson
from doudizhu.learn.models import FinishedLesson
from doudizhu.options import house_rules
from doudizhu.replays.views import players_of


@shows_refusals
def home(request: HttpRequest) -> HttpResponse:
    user_id = request.user.pk
    reviews = mistakes.latest_reviews(user_id) if user_id else []
    finished = set(FinishedLesson.objects.filter(user=user_id).values_list("name", flat=True))
    context = {
        "lessons": LESSONS,
        "finished": finished,
        "next": next((name for name in LESSONS if name not in finished), None),
        "has_reviews": bool(reviews),
        "mistakes": len(mistakes.waiting(reviews)),
        "findings": [(each, LESSONS[each.lesson]) for each in findings.of(reviews)],
    }
    return render(request, "learn/home.html", context)


@shows_refusals
def lesson(request: HttpRequest, name: str = "basics") -> HttpResponse:
    """A player who came from a room keeps their place in it, and is led back."""
    chosen, rules = _named(name), house_rules(request.user)
    data = {
        "steps": [asdict(step) for step in chosen.steps],
        "rules": rules,
        "room": codes.tidy(request.GET.get("room", "")) if request.user.pk else "",
    }
    return render(request, "learn/lesson.html", {"name": name, "lesson": chosen, "data": data})


@require_POST
@admits_guests
def finish(request: PlayerRequest, name: str) -> HttpResponse:
    """Leads on to the room that was left, the lesson's puzzles, a real deal or the path."""
    theme = _named(name).theme
    write_from_thread(FinishedLesson.objects.get_or_create, user=request.user, name=name)
    if code := codes.tidy(request.POST.get("room", "")):
        return redirect("lobby:room", code)
    if theme:
        return redirect(f"{reverse('doudizhu:puzzles:run')}?theme={theme}&lesson")
    if name == "basics":
        return redirect("doudizhu:practise", preserve_request=True)
    return redirect("doudizhu:learn:home")


@for_players
def next_mistake(request: PlayerRequest) -> HttpResponse:
    waiting = mistakes.waiting(mistakes.latest_reviews(request.user.pk))
    if not waiting:
        return redirect("doudizhu:learn:home")
    part, place, _turn = waiting[0]
    data = {
        **players_of(part.result),
        "deal": mistakes.position(waiting[0]),
        "seat": part.seat,
        "url": reverse("api:retry_mistake", args=[part.result.slug, place]),
    }
    return render(request, "learn/mistake.html", {"data": data, "left": len(waiting)})


def _named(name: str) -> Lesson:
    if name not in LESSONS:
        raise Refusal("not_found")
    return LESSONS[name]
