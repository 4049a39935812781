"""The routes of a finished deal. They share Dou Dizhu's namespace."""

from django.urls import path

from doudizhu.replays import views

urlpatterns = [
    path("rooms/<str:code>/deals/<int:number>/", views.replay_of_room),
    path("deals/<slug:slug>/", views.replay, name="replay"),
    path("deals/<slug:slug>.json", views.download, name="download"),
    path("deals/<slug:slug>/share/", views.share, name="share"),
    path("deals/<slug:slug>/unshare/", views.unshare, name="unshare"),
    path("deals/<slug:slug>/review/", views.review_again, name="review_again"),
]
