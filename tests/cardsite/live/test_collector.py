"""A server frees reference cycles, even those that lived long enough to grow old."""

LEAK = """
import gc, weakref
from cardsite.hosting import lifespan

class Download(list):
    pass

lifespan.tune_collector()
downloads = []
for _ in range(8):
    download = Download([] for _ in range(200_000))
    download.append(download)
    downloads.append(weakref.ref(download))
result = sum(each() is not None for each in downloads)
"""


def test_old_garbage_is_collected(make_site):
    assert make_site().python(LEAK) <= 4
