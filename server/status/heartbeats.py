"""When the workers and beat were last heard. It is kept in the cache, which every process shares."""

from contextlib import suppress
from datetime import datetime, timedelta
from functools import cache
from time import monotonic, sleep
from typing import Any

from celery import beat, current_app
from django.core.cache import BaseCache, caches
from django.utils import timezone
from redis import RedisError

EVERY_SECONDS = 5
SILENCE = timedelta(seconds=15)
ANSWER_SECONDS = 2


@cache
def store() -> BaseCache:
    """One for the process. Django's own `cache` would open a Redis connection for every thread."""
    return caches.create_connection("default")


def note(who: str) -> None:
    with suppress(RedisError):
        store().set(f"heard:{who}", timezone.now(), None)


def last_heard(who: str) -> datetime | None:
    heard: datetime | None = store().get(f"heard:{who}")
    return heard


def _heard_lately(who: str) -> bool:
    heard = last_heard(who)
    return heard is not None and timezone.now() - heard < SILENCE


def beat_is_running() -> bool:
    return _heard_lately("beat")


def workers_are_running() -> bool:
    """Without beat, nothing gives the workers a task to be heard by. So silent ones are sent one from here."""
    if _heard_lately("workers"):
        return True
    current_app.send_task("server.status.tasks.pulse", expires=EVERY_SECONDS, retry=False, ignore_result=True)
    give_up = monotonic() + ANSWER_SECONDS
    while not (heard := _heard_lately("workers")) and monotonic() < give_up:
        sleep(0.05)
    return heard


class Scheduler(beat.Scheduler):
    """Beat speaks for itself, so that it is heard while the workers are down."""

    next_note = 0.0

    def tick(self, *args: Any, **kwargs: Any) -> Any:
        if monotonic() >= self.next_note:
            self.next_note = monotonic() + EVERY_SECONDS
            note("beat")
        return super().tick(*args, **kwargs)
