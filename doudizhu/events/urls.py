"""The routes of events."""

from django.urls import path

from doudizhu.events.pages import views

app_name = "events"
urlpatterns = [
    path("", views.new, name="new"),
    path("<str:code>/", views.event, name="event"),
    path("<str:code>/standings/", views.standings, name="standings"),
    path("<str:code>/tv/", views.television, name="television"),
    path("<str:code>/menu/", views.table_menu, {"part": "menu"}, "menu"),
    path("<str:code>/leaving/", views.table_menu, {"part": "leaving"}, "leaving"),
    path("<str:code>/standings.csv", views.standings_csv, name="csv"),
    path("<str:code>/record.json", views.record, name="record"),
    path("<str:code>/rounds/<int:round_number>/deals/<int:number>/", views.deal, name="deal"),
    path("<str:code>/players/<int:user_id>/remove/", views.act, {"action": "remove"}, "remove"),
    path("<str:code>/tables/<str:room>/end/", views.act, {"action": "end-table"}, "end_table"),
    path("<str:code>/<slug:action>/", views.act, name="act"),
]
