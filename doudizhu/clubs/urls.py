"""The routes of clubs."""

from django.urls import include, path

from doudizhu.clubs.pages import actions, organising, views

app_name = "clubs"

_OF_A_CLUB = [
    path("", views.club, name="club"),
    path("members/", views.members, name="members"),
    path("members/<int:pk>/", organising.member, name="member"),
    path("evenings/", views.evenings, name="evenings"),
    path("evenings/<int:pk>/", organising.evening, name="evening"),
    path("season/", views.season, name="season"),
    path("season.csv", views.season_csv, name="csv"),
    path("tv/<slug:key>/", views.television, name="television"),
    path("calendar.ics", views.calendar, name="calendar"),
    path("poster/", views.poster, name="poster"),
    path("schedule/", organising.set_schedule, name="schedule"),
    path("results/", organising.add_results, name="add_results"),
    path("results/<int:pk>/", organising.correct, name="correct"),
    path("seasons/", organising.edit_season, name="add_season"),
    path("seasons/<int:pk>/", organising.edit_season, name="edit_season"),
    path("settings/", organising.settings, name="settings"),
    path("do/<slug:action>/", actions.act, name="act"),
]
urlpatterns = [
    path("", views.mine, name="mine"),
    path("id/<int:pk>/", views.by_id, name="by_id"),
    path("reminders/<str:token>/", actions.stop_reminders, name="stop_reminders"),
    path("<str:code>/", include(_OF_A_CLUB)),
]
