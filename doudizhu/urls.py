"""Dou Dizhu's routes."""

from django.urls import include, path
from django.views.generic import RedirectView, TemplateView

from doudizhu import views
from doudizhu.home import levels, play
from doudizhu.learn.views import lesson
from doudizhu.replays import retry_views

app_name = "doudizhu"
urlpatterns = [
    path("", RedirectView.as_view(pattern_name="lobby:home")),
    path("practise/", play.play, name="practise"),
    path("practise/levels/", levels.picker, name="levels"),
    path("tutorial/", lesson, name="tutorial"),
    path("learn/", include("doudizhu.learn.urls")),
    path("puzzles/", include("doudizhu.puzzles.urls")),
    path("rules/", TemplateView.as_view(template_name="doudizhu/rules.html"), name="rules"),
    path("leaderboard/", views.leaderboard, name="leaderboard"),
    path("events/", include("doudizhu.events.urls")),
    path("players/<int:user_id>/", views.history, name="history"),
    path("", include("doudizhu.replays.urls")),
    path("deals/<slug:slug>/try/", retry_views.try_from, name="try_from"),
    path("deals/<slug:slug>/challenge/", retry_views.make_challenge, name="make_challenge"),
    path("", include("doudizhu.challenges.urls")),
]
