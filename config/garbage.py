"""Collects garbage in short, regular steps, as every table stands still meanwhile.

Python goes by allocations less frees. A busy site's caches free as much as they take, so new objects would pile up
unchecked, and then be searched all at once.
"""

import gc
import sys
import threading
import time

EVERY_SECONDS = 0.5
GROWTH = 1.25  # of memory, before old objects are searched too


class Collector:
    def __init__(self) -> None:
        self.blocks = sys.getallocatedblocks()  # after the latest full collection

    def collect(self) -> None:
        gc.collect(1)
        if sys.getallocatedblocks() > GROWTH * self.blocks:
            gc.collect()
            self.blocks = sys.getallocatedblocks()

    def keep_collecting(self) -> None:
        while True:
            time.sleep(EVERY_SECONDS)
            self.collect()


def take_over() -> None:
    gc.freeze()  # what start-up made is never garbage
    gc.disable()
    threading.Thread(target=Collector().keep_collecting, name="garbage", daemon=True).start()
