"""The routes of clubs."""

from django.urls import URLPattern

app_name = "clubs"
urlpatterns: list[URLPattern] = []
