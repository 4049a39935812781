"""The ASGI application: Django for pages, Channels for sockets, and the clock beside them."""

import os

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from daphne.server import twisted_loop
from django.urls import re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cardsite.settings")
django.setup(set_prefix=False)

# These import models, which need the apps that the line above loads.
from accounts.sockets import SiteConsumer, UnknownRoute  # noqa: E402
from cardsite.hosting import lifespan  # noqa: E402
from cardsite.lobby.play.consumer import RoomConsumer  # noqa: E402

sockets = URLRouter(
    [
        re_path(r"^ws/rooms/(?P<code>[^/]+)/$", RoomConsumer.as_asgi()),
        re_path(r"^ws/site/$", SiteConsumer.as_asgi()),
        re_path(r"", UnknownRoute.as_asgi()),
    ]
)
application = ProtocolTypeRouter({"http": lifespan.pages, "websocket": sockets})

# Daphne sends no ASGI lifespan events. This is the first thing that its loop will do.
twisted_loop.call_soon(lifespan.start)
