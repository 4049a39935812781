"""Every socket comes back at once after a restart."""

import argparse
import asyncio
import time

from tests.benchmarks.server import load, subjects


async def run(subject):
    await load.connect(subject.rooms)
    await load.stagger(subject.rooms, 5)
    await asyncio.to_thread(subject.site.stop)
    subject.start_again()
    began, before = time.perf_counter(), subject.cpu()[0]
    await asyncio.gather(*(room.connect() for room in subject.rooms))
    return time.perf_counter() - began, subject.cpu()[0] - before


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rooms", type=int, nargs="?", default=1000)
    parser.add_argument("--toy", action="store_true", help="only see that it runs")
    options = parser.parse_args()
    rooms = 2 if options.toy else options.rooms
    subjects.allow_many_sockets()
    with subjects.sqlite(rooms, cookies=True) as subject:
        seconds, cpu = asyncio.run(run(subject))
    print(f"{3 * rooms} sockets had their snapshots in {seconds:.1f} s, for {cpu:.1f} s of CPU.")


if __name__ == "__main__":
    main()
