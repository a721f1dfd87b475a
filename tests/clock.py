"""The real site, with a clock that a test can set. As a program it takes the arguments of manage.py."""

import os
import sys
import threading
import time
from pathlib import Path

import time_machine

from benchmarks.servers import eventually
from server.cli import main

PROGRAM = (sys.executable, "-m", "tests.clock")


def set_clock(moment):
    """Returns once the site has taken it."""
    draft = _letterbox().with_suffix(".draft")
    draft.write_text(str(moment.timestamp()))
    draft.rename(_letterbox())
    eventually(lambda: not _letterbox().exists())


def _letterbox():
    return Path(os.environ["DATA_DIR"]) / "clock"


def _follow(traveller):
    while True:
        if _letterbox().exists():
            traveller.move_to(float(_letterbox().read_text()))
            _letterbox().unlink()
        time.sleep(0.02)


if __name__ == "__main__":
    traveller = time_machine.travel(float(os.environ["CLOCK"])).start()
    threading.Thread(target=_follow, args=[traveller], daemon=True).start()
    main()
