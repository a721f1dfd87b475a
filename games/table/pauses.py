"""Long work goes in short steps, with a pause after each for the tables that are being played."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

# Seconds. A thread that never waits wins back the interpreter, and the turn to write, ahead of the others.
REST = 0.002


def between(steps: Iterable[T], rest: float = REST) -> Iterator[T]:
    for step in steps:
        yield step
        time.sleep(rest)
