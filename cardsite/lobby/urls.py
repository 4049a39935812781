"""The lobby's routes."""

from django.urls import path

from cardsite.lobby.pages import home, views

app_name = "lobby"
urlpatterns = [
    path("", home.page, name="front"),
    path("lobby/", home.page, name="home"),
    path("lobby/rooms/", home.public_rooms, name="public_rooms"),
    path("lobby/friends/", home.online_friends, name="online_friends"),
    path("lobby/join/", views.join, name="join"),
    path("lobby/<slug:game_name>/new/", views.new_room, name="new"),
    path("lobby/<slug:game_name>/quick/", views.quick_play, name="quick"),
    path("lobby/<slug:game_name>/bots/", views.play_bots, name="bots"),
    path("rooms/<str:code>/", views.room, name="room"),
    path("rooms/<str:code>/watch/", views.watch, name="watch"),
    path("rooms/<str:code>/leave/", views.leave, name="leave"),
    path("rooms/<str:code>/options/", views.room_options, name="options"),
    path("rooms/<str:code>/summary/", views.room_summary, name="summary"),
]
