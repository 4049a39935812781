"""What is asked at about the same time is done together, and each asker gets their own answer."""

import asyncio

from cardsite.live.batches import LARGEST, Batches


def doubling(seen):
    async def double(numbers):
        seen.append(numbers)
        return [2 * (number or 1 / 0) for number in numbers]

    return Batches(double)


def test_a_backlog_goes_in_batches_of_a_bounded_size():
    seen, numbers = [], range(1, 2 * LARGEST + 2)

    async def ask():
        return await asyncio.gather(*map(doubling(seen).submit, numbers))

    assert asyncio.run(ask()) == [2 * number for number in numbers]
    assert [len(batch) for batch in seen] == [LARGEST, LARGEST, 1]


def test_a_failure_reaches_its_own_batch_and_no_later_one():
    async def ask():
        batches = doubling([])
        failed = await asyncio.gather(batches.submit(0), batches.submit(1), return_exceptions=True)
        return [type(each) for each in failed], await batches.submit(2)

    assert asyncio.run(ask()) == ([ZeroDivisionError] * 2, 4)


def test_nothing_is_done_for_whoever_has_gone():
    seen = []

    async def ask():
        batches = doubling(seen)
        await batches.submit(1)
        gone = asyncio.create_task(batches.submit(2))
        await asyncio.sleep(0)
        gone.cancel()
        await batches.submit(3)

    asyncio.run(ask())
    assert seen == [[1], [3]]
