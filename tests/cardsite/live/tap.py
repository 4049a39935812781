"""The site's Daphne and its bounds, with an application that floods, stalls or reports."""

import asyncio
import json
import sys

from django.conf import settings

from cardsite.live import wire

_sent = {}
_queues = {}


async def application(scope, receive, send):
    path, queue = scope["path"], receive.__self__
    await receive()
    if path == "/slow-login":
        await asyncio.sleep(6)
    await send({"type": "websocket.accept"})
    _queues[path] = queue

    async def say(text):
        await send({"type": "websocket.send", "text": text})

    if path == "/stall":
        await asyncio.sleep(60)
    elif path == "/gush":
        sent = 0
        while queue.empty() and sent < 20_000_000:
            await say("x" * 1000)
            await asyncio.sleep(0)
            sent += 1000
        _sent[path] = sent
    elif path.startswith("/report"):
        asked = path.removeprefix("/report")
        await say(json.dumps({"sent": _sent.get(asked), "waiting": _queues[asked].qsize()}))
    else:
        while text := (await receive()).get("text"):
            for length in json.loads(text):
                await say("x" * length)


if __name__ == "__main__":
    settings.configure(ASGI_APPLICATION="__main__.application", REDIS_URL="")
    from cardsite.hosting.server import SiteServer  # Its imports read the settings.

    wire.install()
    SiteServer("127.0.0.1", int(sys.argv[1]), lambda: None, signal_handlers=True).run()
