"""When the workers and beat were last heard. It is kept in the cache, which every process shares."""

from contextlib import suppress
from datetime import datetime, timedelta
from time import monotonic, sleep
from typing import Any, cast

from celery import beat, current_app
from django.utils import timezone
from redis import RedisError

from games.web.limits import process_cache

EVERY_SECONDS = 5
SILENCE = timedelta(seconds=15)
ANSWER_SECONDS = 2


def note(who: str) -> None:
    with suppress(RedisError):
        process_cache.set(f"heard:{who}", timezone.now(), None)


def last_heard(who: str) -> datetime | None:
    return cast(datetime | None, process_cache.get(f"heard:{who}"))


def _heard_lately(who: str) -> bool:
    heard = last_heard(who)
    return heard is not None and timezone.now() - heard < SILENCE


def beat_is_running() -> bool:
    return _heard_lately("beat")


def workers_are_running() -> bool:
    """Workers are heard only when they run a task. Beat may be down, so send them one if they have been silent."""
    if _heard_lately("workers"):
        return True
    current_app.send_task("server.status.tasks.pulse", expires=EVERY_SECONDS, retry=False, ignore_result=True)
    give_up = monotonic() + ANSWER_SECONDS
    while not (heard := _heard_lately("workers")) and monotonic() < give_up:
        sleep(0.05)
    return heard


class Scheduler(beat.Scheduler):
    """Notes beat's heartbeat directly. A task would not run while the workers are down."""

    next_note = 0.0

    def tick(self, *args: Any, **kwargs: Any) -> Any:
        if monotonic() >= self.next_note:
            self.next_note = monotonic() + EVERY_SECONDS
            note("beat")
        return super().tick(*args, **kwargs)
