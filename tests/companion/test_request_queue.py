import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.request_queue import TakingTurns


def test_requests_do_not_overlap_even_after_one_fails():
    inside = []

    def site(environ, start_response):
        inside.append(environ)
        time.sleep(0.005)
        company = len(inside)
        inside.remove(environ)
        return [company / environ]

    server = TakingTurns(site, seconds=60)
    with ThreadPoolExecutor(4) as pool:
        broken, *answers = [pool.submit(server, n, None) for n in (0, 1, 1, 1, 1, 1, 1)]
    assert [answer.result() for answer in answers] == [[1]] * 6
    with pytest.raises(ZeroDivisionError):
        broken.result()


def test_a_slow_request_lets_the_next_one_through():
    both_inside = threading.Barrier(2, timeout=30)
    server = TakingTurns(lambda environ, start_response: both_inside.wait())
    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(server, range(2), range(2))) == [0, 1]
