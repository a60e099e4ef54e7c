import asyncio

from companion.front.application import Turns


def test_saves_and_pages_alternate_and_never_overlap_even_after_one_fails():
    turns, log = Turns(seconds=60), []

    async def request(name):
        async with turns.take(is_save=name.isupper()):
            log.append(name)
            await asyncio.sleep(0.001)
            log.append(name)
            if name == "X":
                raise OSError

    async def crowd():
        requests = [asyncio.create_task(request(name)) for name in "abcdXY"]
        await asyncio.sleep(0)
        requests[2].cancel()
        await asyncio.gather(*requests, return_exceptions=True)

    asyncio.run(asyncio.wait_for(crowd(), 30))
    assert "".join(log) == "aaXXbbYYdd"


def test_a_slow_request_lets_the_next_one_through():
    turns, both_inside = Turns(seconds=0.01), asyncio.Barrier(2)

    async def request():
        async with turns.take(is_save=False):
            return await both_inside.wait()

    async def pair():
        return await asyncio.gather(request(), request())

    assert sorted(asyncio.run(asyncio.wait_for(pair(), 30))) == [0, 1]
