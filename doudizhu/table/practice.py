"""The tutorial's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from cardsite.lobby.play import codes


def tutorial(request: HttpRequest) -> HttpResponse:
    """A player who came from a room is led back to it."""
    code = codes.tidy(request.GET.get("room", ""))
    return render(request, "learn/tutorial.html", {"code": code if code.isalnum() else ""})
