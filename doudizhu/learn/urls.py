"""The routes of Learn."""

from django.urls import path

from doudizhu.learn import views

app_name = "learn"
urlpatterns = [
    path("", views.home, name="home"),
    path("mistakes/", views.next_mistake, name="mistakes"),
    path("<slug:name>/", views.lesson, name="lesson"),
    path("<slug:name>/finish/", views.finish, name="finish"),
]
