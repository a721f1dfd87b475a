from contextlib import suppress

from celery import shared_task
from django.db import Error
from redis import RedisError

from server.status import heartbeats, lateness


@shared_task
def pulse() -> None:
    heartbeats.note("workers")
    with suppress(Error, RedisError):  # the sweeps log an outage
        lateness.sample()
