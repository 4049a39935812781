"""The web API of clubs."""

from ninja import Router

router = Router(tags=["Dou Dizhu clubs"])
