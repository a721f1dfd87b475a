"""Collects garbage in short, regular steps, as every table stands still meanwhile.

Python collects when allocations outnumber frees. A busy site's caches free as much as they take, so new objects
would pile up unchecked, and then be searched all at once.
"""

import gc
import sys
import threading
import time

EVERY_SECONDS = 1
# Old objects are searched too once memory has grown by this factor, or this many bytes have been downloaded.
GROWTH = 1.5
MOST_DOWNLOADED = 50_000_000


class Collector:
    def __init__(self) -> None:
        self.blocks = sys.getallocatedblocks()  # after the latest full collection
        self.downloaded = 0  # since then. A finished download is old garbage, and only one block however big it is.

    def collect(self) -> None:
        gc.collect(0)  # the only generation that means the same in every Python
        if sys.getallocatedblocks() > GROWTH * self.blocks or self.downloaded > MOST_DOWNLOADED:
            self.downloaded = 0
            gc.collect()
            self.blocks = sys.getallocatedblocks()

    def keep_collecting(self) -> None:
        while True:
            time.sleep(EVERY_SECONDS)
            self.collect()


collector = Collector()


def take_over() -> None:
    gc.freeze()  # what start-up made is never garbage
    gc.disable()
    collector.blocks = sys.getallocatedblocks()
    threading.Thread(target=collector.keep_collecting, name="garbage", daemon=True).start()
