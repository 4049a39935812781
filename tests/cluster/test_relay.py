"""A room's players on different processes. Chat has no catch-up, so it shows the relay itself."""

import asyncio
import itertools
from contextlib import suppress

from cardsite.live import relay
from tests.cluster.servers import frozen
from tests.harness.sockets import RoomSocket
from tests.harness.waiting import wait_until

_numbers = itertools.count()


def is_heard(speaker, listener, seconds=20):
    text = f"line {next(_numbers)}"
    speaker.send("chat", text=text)
    with suppress(TimeoutError):
        while True:
            if any(line["text"] == text for line in listener.receive(seconds).get("lines", ())):
                return True
    return False


def is_each_move_seen(mover, watcher):
    """Catching up skips to the last version. It may overtake the relay, but only now and then."""
    versions = [mover.send(kind)["version"] for kind in ("ready", "unready") * 3]
    watcher.at(versions[-1])
    return set(versions) <= {message.get("version") for message in watcher.received}


def all_logged(cluster, words):
    return wait_until(lambda: all(words in site.log for site in cluster.sites), what=words)


def test_players_hear_each_other_across_processes_and_after_a_redis_restart(cluster):
    (first, second), (mei, bo, lin) = cluster.sites, cluster.sites[0].players("mei", "bo", "lin")
    code = cluster.open_room("doudizhu", [mei, bo, lin])
    with RoomSocket(first, mei, code) as here, RoomSocket(second, bo, code) as there:
        there.until(lambda snapshot: all(seat["online"] for seat in snapshot["seats"]))
        here.at(1)
        assert is_heard(here, there)
        assert is_heard(there, here)
        wait_until(lambda: is_each_move_seen(here, there), what="a run with no version skipped")

        cluster.redis.stop()
        with RoomSocket(first, lin, code) as neighbour:
            neighbour.at(1)
            assert is_heard(here, neighbour)
            assert there.at(here.send("ready")["version"])["seats"][0]["ready"]
            all_logged(cluster, "Redis is not answering")

            cluster.redis.start()
            all_logged(cluster, "Redis is answering again")
            wait_until(lambda: is_heard(there, neighbour, 2), what="the relay to come back")
            assert is_heard(neighbour, there)
    for site in cluster.sites:
        assert "Traceback" not in site.log


def test_a_redis_that_hangs_is_one_warning(redis, settings, monkeypatch, caplog):
    backend = "channels_redis.pubsub.RedisPubSubChannelLayer"
    settings.CHANNEL_LAYERS = {"default": {"BACKEND": backend, "CONFIG": {"hosts": [redis.url]}}}
    monkeypatch.setattr(relay, "redis_status", status := relay.RedisStatus())
    for name in ("_HEARTBEAT_SECONDS", "_PATIENCE_SECONDS", "_SILENCE_SECONDS"):
        monkeypatch.setattr(relay, name, getattr(relay, name) / 5)

    async def until(condition):
        await asyncio.to_thread(wait_until, condition, 10)

    async def hang_and_recover():
        status.fault = "not started"
        running = asyncio.create_task(relay.Relay({"a-room"}, print).run())
        await until(lambda: not status.fault)
        with frozen(redis.process):
            await until(lambda: status.fault)
            assert status.fault == "TimeoutError", "The relay did not give up by itself."
        await until(lambda: not status.fault)
        running.cancel()
        return [record.levelname for record in caplog.records if record.levelname != "INFO"]

    assert set(asyncio.run(hang_and_recover())) == {"WARNING"}
