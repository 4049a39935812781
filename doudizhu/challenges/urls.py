"""The routes of challenges."""

from django.urls import path

from doudizhu.challenges.pages import deal_views, views

app_name = "challenges"
urlpatterns = [
    path("today/", views.today, name="today"),
    path("rated/", views.rated, name="rated"),
    path("challenges/", views.new, name="new"),
    path("challenges/<str:code>/", views.challenge, name="challenge"),
    path("challenges/<str:code>/play/", views.play, name="play"),
    path("challenges/<str:code>/withdraw/", views.withdraw, name="withdraw"),
    path("challenges/<str:code>/record.json", views.record, name="record"),
    path("challenges/<str:code>/<int:number>/", deal_views.deal, name="deal"),
    path("challenges/<str:code>/<int:number>/result/", deal_views.result, name="result"),
    path("challenges/<str:code>/<int:number>/leaving/", deal_views.leaving, name="leaving"),
    path("cards/<slug:slug>/", views.old_link),
]
